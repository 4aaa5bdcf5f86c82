cmake_minimum_required(VERSION 3.18)
project(itemlab VERSION 0.1.0 LANGUAGES C)

option(ITEMLAB_SANITIZE "Build with ASan and UBSan" OFF)
option(ITEMLAB_WERROR "Treat warnings as errors" OFF)
option(ITEMLAB_SHARED_LUA "Link the shared Lua even if there is a static one" OFF)
option(ITEMLAB_TESTS "Build the tests" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-add would make a trace depend on the compiler's choices.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_definitions(_GNU_SOURCE)
if(WIN32)
  # GCC keeps 32-byte vectors on a stack that Windows aligns to 16.
  add_compile_options($<$<COMPILE_LANGUAGE:C>:-Wa,-muse-unaligned-vector-move>)
  # Windows 10; and `__printf__` in a format attribute would mean Microsoft's dialect, though MinGW's follows C99.
  add_compile_definitions(_WIN32_WINNT=0x0A00 __printf__=gnu_printf)
endif()
if(ITEMLAB_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined,float-cast-overflow)
  add_compile_definitions(ITEMLAB_SANITIZE)
endif()

add_library(itemlab_settings INTERFACE)
target_include_directories(itemlab_settings INTERFACE src)
target_compile_options(itemlab_settings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2
  -Wno-format-nonliteral -Wno-missing-field-initializers $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>
  $<$<BOOL:${ITEMLAB_WERROR}>:-Werror>)

include(GNUInstallDirs)
add_subdirectory(third_party)
add_subdirectory(src)
if(NOT ITEMLAB_SANITIZE)
  add_subdirectory(assets/packaging)
endif()

if(ITEMLAB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
