# Gathers the files of the npm package and of the static page. The target js runs it.

set(js "${source}/bindings/js")
set(npm "${build}/npm")
file(REMOVE_RECURSE "${npm}" "${page}")

file(COPY "${js}/chuhe/" "${build}/rules.wasm" "${build}/services.wasm"
    "${source}/eval/network.nnue" "${source}/eval/policy.bin" "${source}/LICENSE"
    "${build}/bindings/js/package.json" "${build}/licences" DESTINATION "${npm}")
file(COPY_FILE "${source}/docs/javascript.md" "${npm}/README.md")

file(COPY "${source}/web/page/" "${build}/web/simplified.txt" DESTINATION "${page}")
file(COPY "${js}/page/" DESTINATION "${page}")
file(READ "${js}/page/transport.js" text)
string(REPLACE "../chuhe/" "./chuhe/" text "${text}")
file(WRITE "${page}/transport.js" "${text}")
file(COPY "${npm}/" DESTINATION "${page}/chuhe"
    REGEX "/(index|rules|engine|records|package|README)\\." EXCLUDE)

# A host need send no headers, so the page names its own content security policy.
file(READ "${page}/index.html" text)
string(REPLACE "<title>" [[<meta http-equiv="Content-Security-Policy" content="default-src 'self'; base-uri 'none'; form-action 'none'; img-src 'self' blob:; object-src 'none'; require-trusted-types-for 'script'">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icon.png">
  <title>]] text "${text}")
file(WRITE "${page}/index.html" "${text}")

# A browser takes a new release when the service worker's text changes, so that holds a hash of all.
file(GLOB_RECURSE FILES RELATIVE "${page}" "${page}/*.*")
foreach(name IN LISTS FILES)
    file(SHA1 "${page}/${name}" hash)
    string(SHA1 VERSION "${VERSION}${hash}")
endforeach()
configure_file("${js}/page/offline.js" "${page}/offline.js" @ONLY)
