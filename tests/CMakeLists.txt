find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Each system has its own subfolders. A Windows build is tested under Wine, inside support/windows/with-wine.
if(WIN32)
  set(other_systems "(^|/)(posix|linux)/|^project/") # the build scripts are the same for both
  set(system windows)
  set(drive Z:) # Wine's name for /
  set(c_runner ITEMLAB=${drive}${PROJECT_BINARY_DIR}/itemlab.exe wine)
else()
  set(other_systems "(^|/)windows/")
  set(system posix)
  # Only the window tests get a display, and never the user's.
  set(no_display -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER)
  # Without -noreset the server restarts, and refuses clients, whenever its last one leaves.
  set(own_display SDL_VIDEODRIVER=x11 xvfb-run -a -s "-screen 0 1600x1000x24 -noreset")
endif()

# Lets a shell start NAME.exe as NAME.
function(wrap_in_wine name)
  if(WIN32)
    find_program(WINE wine)
    file(GENERATE OUTPUT $<TARGET_FILE_DIR:${name}>/${name} CONTENT "#!/bin/sh\nexec '${WINE}' \"$0.exe\" \"$@\"\n"
         FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  endif()
endfunction()
wrap_in_wine(itemlab)

# A sanitizer's usual exit status, 1, is also a script fault's, which many tests expect.
# GCC 12's sanitizer guesses the size of a loaded driver's thread-local data from its address, and its leak check
# crashes when the guess is wrong. intercept_tls_get_addr=0 turns the guess off.
set(test_environment
  "ITEMLAB=${PROJECT_BINARY_DIR}/itemlab"
  "ITEMLAB_SYSTEM=${CMAKE_SYSTEM_NAME}"
  "PICTURE_DIFF=${CMAKE_CURRENT_BINARY_DIR}/picture_diff"
  "ITEMLAB_SHARED_LUA=${CMAKE_CURRENT_BINARY_DIR}/itemlab_shared_lua"
  "SDL_AUDIODRIVER=dummy"
  "ASAN_OPTIONS=exitcode=99:allocator_may_return_null=1:intercept_tls_get_addr=0"
  "UBSAN_OPTIONS=exitcode=99:print_stacktrace=1"
  "LSAN_OPTIONS=print_suppressions=0:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp'")

if(WIN32)
  foreach(name ffmpeg node)
    add_executable(${name} support/programs/stand_in.c)
    target_link_libraries(${name} PRIVATE itemlab_core_os dep_libuv)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY stand_ins)
  endforeach()
  # Wine's PATH. Where third_party/tool could fetch Node.js for Windows, that comes first.
  set(places "${drive}${PROJECT_SOURCE_DIR}/.cache/windows/node\;${drive}${CMAKE_CURRENT_BINARY_DIR}/stand_ins")
  list(APPEND test_environment "WINEPATH=${places}")
endif()

if(ITEMLAB_SANITIZE AND TARGET itemlab)
  target_sources(itemlab PRIVATE keep_libraries.c)
endif()

# Every test starts in the project's folder.
function(itemlab_test name)
  add_test(NAME ${name} COMMAND env ${no_display} ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT "${test_environment}")
endfunction()

# Tests may reach into any folder, and call the libraries that they check against.
add_library(whole_program INTERFACE)
target_link_libraries(whole_program INTERFACE itemlab_app dep_glad dep_jansson dep_libuv dep_lua dep_sdl dep_sndfile
                      dep_stb)
target_compile_definitions(whole_program INTERFACE ITEMLAB_ROOT="${drive}${PROJECT_SOURCE_DIR}")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c support/${system}/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC whole_program PkgConfig::CMOCKA)

add_executable(picture_diff support/programs/picture_diff.c)
target_link_libraries(picture_diff PRIVATE itemlab_settings dep_stb)
wrap_in_wine(picture_diff)

# The program once more. The shared Lua comes first, so the linker takes nothing from the static one.
if(NOT WIN32)
  add_executable(itemlab_shared_lua ${PROJECT_SOURCE_DIR}/src/app/main.c
                 $<$<BOOL:${ITEMLAB_SANITIZE}>:keep_libraries.c>)
  target_link_libraries(itemlab_shared_lua PRIVATE dep_shared_lua itemlab_app)
endif()

# For a ctest that tests/run did not start.
itemlab_test(node_tools third_party/tool node)
set_tests_properties(node_tools PROPERTIES FIXTURES_SETUP node)

# A test is named by its path, as in engine/sim/reload_spec, and its file's ending says how it runs.
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.c *_spec.lua *_test.sh
     *_test.js)
list(FILTER test_files EXCLUDE REGEX ${other_systems})
foreach(file ${test_files})
  string(REGEX REPLACE "\\.[a-z]+$" "" name ${file})
  set(runner bash)
  if(file MATCHES "\\.js$")
    set(runner .cache/bin/node)
  endif()
  if(file MATCHES "\\.c$")
    get_filename_component(program ${file} NAME_WE)
    add_executable(${program} ${file} $<$<BOOL:${ITEMLAB_SANITIZE}>:keep_libraries.c>)
    target_link_libraries(${program} PRIVATE test_support)
    itemlab_test(${name} ${c_runner} $<TARGET_FILE:${program}>)
  elseif(file MATCHES "\\.lua$")
    itemlab_test(${name} ${PROJECT_BINARY_DIR}/itemlab test tests/${file})
  elseif(file MATCHES "^window/((posix|windows)/)?[^/]*$")
    itemlab_test(${name} ${own_display} ${runner} tests/${file})
    set_tests_properties(${name} PROPERTIES RUN_SERIAL ON)
  else()
    itemlab_test(${name} ${runner} tests/${file})
  endif()
  if(file MATCHES "\\.js$")
    set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED node)
  endif()
endforeach()

target_link_options(memory_test PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)

# The slow ones start first, so that both cores stay busy to the end.
set_tests_properties(engine/script/repeatability_spec engine/sim/memory_test scripts/glider_spec scripts/plane_spec
                     scripts/sway_spec app/api_test tools/session/rewind_test engine/api/bindings_test
                     PROPERTIES COST 100)
# An answer that never comes must not hold up the other tests.
set_tests_properties(tools/debug/forwards_test tools/debug/backwards_test PROPERTIES TIMEOUT 240)

if(WIN32)
  return()
endif()

# fuzz/run links these with libFuzzer. Compiling them here keeps them in step with the code.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*_fuzz.c)
add_library(fuzz_targets OBJECT ${fuzz_sources})
target_include_directories(fuzz_targets PRIVATE .)
target_link_libraries(fuzz_targets PRIVATE whole_program)

# What bench/run times.
foreach(name ticks plane_c draws pile rewind landing bodies)
  add_executable(bench_${name} bench/${name}.c)
  target_link_libraries(bench_${name} PRIVATE whole_program)
endforeach()
add_executable(bench_debug bench/debug.c)
target_link_libraries(bench_debug PRIVATE test_support)
add_custom_target(bench DEPENDS itemlab bench_debug bench_ticks bench_plane_c bench_draws bench_pile bench_rewind bench_landing
                  bench_bodies)

