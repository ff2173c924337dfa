# A user's project. It asks for no C++ standard: the library's target must bring C++20.
cmake_minimum_required(VERSION 4.4)
project(game LANGUAGES CXX)
enable_testing()

if(WAY STREQUAL "add_subdirectory")
    add_subdirectory(pseudo3d)
elseif(WAY STREQUAL "FetchContent")
    include(FetchContent)
    FetchContent_Declare(pseudo3d GIT_REPOSITORY "${URL}" GIT_TAG main)
    FetchContent_MakeAvailable(pseudo3d)
else()
    find_package(pseudo3d 0.1 REQUIRED) # a later release serves a project that asks for an earlier one
    find_package(pseudo3d ${VERSION} EXACT REQUIRED)
endif()

add_executable(game main.cpp)
target_link_libraries(game PRIVATE pseudo3d::pseudo3d)
