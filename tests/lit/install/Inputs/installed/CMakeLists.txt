cmake_minimum_required(VERSION 3.20)
project(host LANGUAGES C)
find_package(pleat ${WANTED_VERSION} REQUIRED)
include(../hosts.cmake)
