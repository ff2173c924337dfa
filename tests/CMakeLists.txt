add_subdirectory(bench)

pseudo3d_find_header(doctest HEADER doctest/doctest.h NEEDED_BY pseudo3d_tests
    REPOSITORY https://github.com/doctest/doctest.git COMMIT 2d0a9359a60c51affe2a9bebb1be1dca47868151) # 2.5.3
if(NOT TARGET pseudo3d_doctest)
    # CTest reports success when it has no test.
    add_test(NAME doctest_is_missing COMMAND "${CMAKE_COMMAND}" -E false)
    return()
endif()

set(PSEUDO3D_TEST_FILES "*_test.cpp" CACHE STRING "Patterns for the test files to build")
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${PSEUDO3D_TEST_FILES})
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
set(units ${sources})
set(joined_units "")
if(PSEUDO3D_TEST_FILES STREQUAL "*_test.cpp")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS joined.cpp)
    file(READ joined.cpp joined)
    string(REGEX MATCHALL "[a-z_]+_test\\.cpp" joined "${joined}")
    list(REMOVE_ITEM units ${joined})
    set(joined_units joined.cpp)
    if(TARGET pseudo3d_json) # the tests of level files are left out without it
        list(APPEND joined_units files/joined.cpp)
        list(APPEND sources files)
    endif()
endif()
if(PSEUDO3D_JOIN_SOURCES)
    # The other files are added to joined.cpp: all that they include, then that file, then each in a namespace.
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${units})
    set(includes "")
    set(bodies "")
    if(joined.cpp IN_LIST joined_units)
        list(REMOVE_ITEM joined_units joined.cpp)
        set(bodies "#include \"joined.cpp\"\n")
    endif()
    foreach(unit IN LISTS units)
        file(STRINGS ${unit} lines REGEX "^#include")
        list(APPEND includes ${lines})
        cmake_path(GET unit STEM name)
        string(APPEND bodies "namespace ${name} {\n#include \"${unit}\"\n}\n")
    endforeach()
    list(JOIN includes "\n" includes)
    set(units "${CMAKE_CURRENT_BINARY_DIR}/all.cpp")
    file(CONFIGURE OUTPUT "${units}" CONTENT "${includes}\n${bodies}" @ONLY)
endif()
# The linker keeps the first copy of a function, so the optimised units come first.
add_executable(pseudo3d_tests ${units} ${joined_units} main.cpp ${support})
target_include_directories(pseudo3d_tests PRIVATE .)
set_property(SOURCE files/joined.cpp PROPERTY COMPILE_DEFINITIONS PSEUDO3D_ROOT="${PROJECT_SOURCE_DIR}")
if(NOT MSVC) # the readers take far longer to optimise than to run
    set_property(SOURCE files/joined.cpp PROPERTY COMPILE_OPTIONS -O0)
endif()
target_link_libraries(pseudo3d_tests PRIVATE pseudo3d::pseudo3d pseudo3d_doctest Threads::Threads
    $<TARGET_NAME_IF_EXISTS:pseudo3d_json>)

# SUITE_test.cpp and SUITE_TOPIC_test.cpp hold the suite SUITE.
list(TRANSFORM sources REPLACE "_.*" "" OUTPUT_VARIABLE suites)
list(REMOVE_DUPLICATES suites)
foreach(suite IN LISTS suites)
    add_test(NAME ${suite} COMMAND pseudo3d_tests --test-suite=${suite})
    set_tests_properties(${suite} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()
list(JOIN suites "," suites)
add_test(NAME outside_these_suites COMMAND pseudo3d_tests --test-suite-exclude=${suites})
