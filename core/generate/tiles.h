// Lays tiles on a carved maze, in the order of this file. None of them moves a wall.
#ifndef TREASURE_MAZE_TILES_H
#define TREASURE_MAZE_TILES_H

#include "generate/survey.h"

// A route of so many moves always has room for a key and a door.
enum { TM_ROUTE_FOR_DOOR = 3 };

// Bars every route with doors, and lays the key on the start's side. False if they cannot fit.
bool tm_lay_door(tm_survey *survey);

// Each lays `count` tiles, or as many as there is room for. Pits cut no cell off from the start.
void tm_lay_pits(tm_survey *survey, int32_t count);
void tm_lay_coins(tm_survey *survey, int32_t count);
void tm_lay_mud(tm_survey *survey, int32_t count);

#endif
