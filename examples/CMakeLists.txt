# Builds the example against an installed ofverbs, which PKG_CONFIG_PATH leads to.
cmake_minimum_required(VERSION 3.13)
project(shared_receive C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(VERBS REQUIRED IMPORTED_TARGET ofverbs-legacy)

add_executable(shared_receive shared_receive.c)
target_link_libraries(shared_receive PkgConfig::VERBS)
