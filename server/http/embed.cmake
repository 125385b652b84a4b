# Writes OUTPUT, a C file that holds each of FILES (a list of paths below ROOT) as an http_asset.
set(type.css "text/css; charset=utf-8")
set(type.html "text/html; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.json "application/json")
set(type.png "image/png")
set(type.svg "image/svg+xml")
set(type.txt "text/plain; charset=utf-8")
set(type.webmanifest "application/manifest+json")

# Adds an array of the file's bytes to `arrays`, and sets `variable` to its http_file.
macro(embed variable file is_gzipped)
  file(READ ${file} hex HEX)
  file(SHA256 ${file} digest)
  string(SUBSTRING ${digest} 0 20 etag)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  set(array ${variable}${count})
  # The closing zero keeps the array of an empty file legal.
  string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}0};\n")
  set(${variable} "{${array}, sizeof ${array} - 1, \"\\\"${etag}\\\"\", ${is_gzipped}}")
endmacro()

list(SORT FILES)
set(count 0)
foreach(path IN LISTS FILES)
  get_filename_component(extension ${path} LAST_EXT)
  execute_process(COMMAND gzip -9 -n INPUT_FILE ${ROOT}/${path} OUTPUT_FILE ${OUTPUT}.gz
                  RESULT_VARIABLE failure)
  if(failure)
    message(FATAL_ERROR "gzip could not compress ${path}: ${failure}")
  endif()
  embed(plain ${ROOT}/${path} false)
  embed(gzipped ${OUTPUT}.gz true)
  string(APPEND table "    {\"${path}\", \"${type${extension}}\", ${plain}, ${gzipped}},\n")
  math(EXPR count "${count} + 1")
endforeach()

file(WRITE ${OUTPUT} "#include \"http/assets.h\"\n${arrays}"
                     "const struct http_asset http_assets[] = {\n${table}};\n"
                     "const size_t http_asset_count = ${count};\n")
