#include "spec/refusal.h"

#include "fault.h"

bool tm_check_generated(tm_generate_result result, const tm_spec *spec, tm_fault *fault) {
    switch (result) {
    case TM_GENERATED:
        return true;
    case TM_GENERATE_BAD_OUTLINE:
        return tm_bad_field(fault, "target", "must be a cell of the grid other than the start.");
    case TM_GENERATE_TOO_SHORT:
        return tm_bad_field(fault, "minRoute",
                            "is too high: found no %dx%d maze with a route of %d moves. Lower it, "
                            "or try a larger grid or the backtracker generator.",
                            spec->maze.grid.rows, spec->maze.grid.cols, spec->recipe.min_route);
    case TM_GENERATE_NO_DOOR:
        return tm_bad_field(fault, "door",
                            "does not fit between the start and the treasure, with its key. Put "
                            "them at least 3 moves apart.");
    default:
        return tm_out_of_memory(fault);
    }
}
