# Writes OUTPUT, a C file that holds each of FILES (a list of paths below ROOT) as an http_asset.
set(type.css "text/css; charset=utf-8")
set(type.html "text/html; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.json "application/json")
set(type.png "image/png")
set(type.svg "image/svg+xml")
set(type.txt "text/plain; charset=utf-8")
set(type.webmanifest "application/manifest+json")

list(SORT FILES)
set(count 0)
foreach(path IN LISTS FILES)
  get_filename_component(extension ${path} LAST_EXT)
  file(READ ${ROOT}/${path} hex HEX)
  string(SHA256 digest "${hex}")
  string(SUBSTRING ${digest} 0 20 etag)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  # The closing zero keeps the array of an empty file legal.
  string(APPEND arrays "static const unsigned char file${count}[] = {${bytes}0};\n")
  string(APPEND table "    {\"${path}\", \"${type${extension}}\", \"\\\"${etag}\\\"\", "
                      "file${count}, sizeof file${count} - 1},\n")
  math(EXPR count "${count} + 1")
endforeach()

file(WRITE ${OUTPUT} "#include \"http/assets.h\"\n${arrays}"
                     "const struct http_asset http_assets[] = {\n${table}};\n"
                     "const size_t http_asset_count = ${count};\n")
