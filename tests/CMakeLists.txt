find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# A sanitizer's usual exit status, 1, is also a script fault's, which many tests expect.
set(test_environment
  "ITEMLAB=${PROJECT_BINARY_DIR}/itemlab"
  "SDL_AUDIODRIVER=dummy"
  "ASAN_OPTIONS=exitcode=99:allocator_may_return_null=1"
  "UBSAN_OPTIONS=exitcode=99:print_stacktrace=1"
  "LSAN_OPTIONS=print_suppressions=0:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp'")

if(ITEMLAB_SANITIZE AND TARGET itemlab)
  target_sources(itemlab PRIVATE keep_libraries.c)
endif()

# Every test starts in the project's folder. Only the window tests get a display, and never the user's.
function(itemlab_test name)
  add_test(NAME ${name} COMMAND env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER ${ARGN}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT "${test_environment}")
endfunction()

file(GLOB support_sources CONFIGURE_DEPENDS unit/support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC unit)
target_compile_definitions(test_support PUBLIC ITEMLAB_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC itemlab_render PkgConfig::CMOCKA)

# Each unit/*_test.c is a program of its own.
file(GLOB unit_sources CONFIGURE_DEPENDS unit/*_test.c)
foreach(source ${unit_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  if(ITEMLAB_SANITIZE)
    target_sources(${name} PRIVATE keep_libraries.c)
  endif()
  target_link_libraries(${name} PRIVATE test_support)
  itemlab_test(unit/${name} $<TARGET_FILE:${name}>)
endforeach()

target_link_options(memory_test PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)

target_link_libraries(gamepad_test PRIVATE itemlab_platform)

file(GLOB specs CONFIGURE_DEPENDS spec/*_spec.lua)
foreach(spec ${specs})
  get_filename_component(name ${spec} NAME_WE)
  itemlab_test(spec/${name} ${PROJECT_BINARY_DIR}/itemlab test ${spec})
endforeach()

file(GLOB cli_tests CONFIGURE_DEPENDS cli/*_test.sh)
foreach(script ${cli_tests})
  get_filename_component(name ${script} NAME_WE)
  itemlab_test(cli/${name} bash ${script})
endforeach()

file(GLOB window_tests CONFIGURE_DEPENDS window/*_test.sh)
foreach(script ${window_tests})
  get_filename_component(name ${script} NAME_WE)
  # Without -noreset the server restarts, and refuses clients, whenever its last one leaves.
  itemlab_test(window/${name} SDL_VIDEODRIVER=x11 xvfb-run -a -s "-screen 0 1600x1000x24 -noreset"
               bash ${script})
  set_tests_properties(window/${name} PROPERTIES RUN_SERIAL ON)
endforeach()

# fuzz/run links these with libFuzzer. Compiling them here keeps them in step with the code.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*_fuzz.c)
add_library(fuzz_targets OBJECT ${fuzz_sources})
target_link_libraries(fuzz_targets PRIVATE itemlab_sim)

# What bench/run times.
foreach(name ticks plane_c draws pile)
  add_executable(bench_${name} bench/${name}.c)
  target_link_libraries(bench_${name} PRIVATE itemlab_platform)
  target_compile_definitions(bench_${name} PRIVATE ITEMLAB_ROOT="${PROJECT_SOURCE_DIR}")
endforeach()
add_custom_target(bench DEPENDS itemlab bench_ticks bench_plane_c bench_draws bench_pile)
target_link_libraries(drawing_test PRIVATE itemlab_platform)

# The slow ones start first, so that both cores stay busy to the end.
set_tests_properties(spec/repeatability_spec unit/memory_test spec/glider_spec spec/plane_spec spec/sway_spec
                     cli/api_test cli/rewind_test unit/bindings_test PROPERTIES COST 100)
