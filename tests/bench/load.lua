-- wrk script. Arguments: a file of 36-character ids, then files that each hold one raw request.
-- It sends the first request for every id (in place of "{id}"), then the second, and so on.
local ID_LENGTH = 36
local ids, id_count, steps = "", 1, {}
local sent = -1 -- wrk asks for one request that it checks and never sends

local function read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

function init(args)
  ids = read(args[1])
  id_count = math.max(1, #ids / ID_LENGTH)
  for i = 2, #args do
    local text = read(args[i])
    local at = text:find("{id}", 1, true)
    steps[i - 1] = at and { text:sub(1, at - 1), text:sub(at + 4) } or { text }
  end
end

function request()
  local step = steps[math.floor(sent / id_count) % #steps + 1]
  local first = sent % id_count * ID_LENGTH
  sent = sent + 1
  return step[2] and step[1] .. ids:sub(first + 1, first + ID_LENGTH) .. step[2] or step[1]
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format('{"requests":%d,"seconds":%f,"p99":%f,"errors":%d}', summary.requests,
    summary.duration / 1e6, latency:percentile(99) / 1e3,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end
