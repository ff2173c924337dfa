# Builds the levels in this folder into a target that compiles common/files/samples.cpp.
function(pseudo3d_embed_samples target)
    file(GLOB levels CONFIGURE_DEPENDS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/*.json")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${levels})
    set(entries "")
    foreach(level IN LISTS levels)
        cmake_path(GET level STEM name)
        file(READ "${level}" text)
        string(REPLACE "\n" "\n)json\" R\"json(" text "${text}") # some compilers limit the length of one literal
        string(APPEND entries "{\"${name}\", R\"json(${text})json\"},\n")
    endforeach()
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/samples")
    file(WRITE "${folder}/draft" "${entries}")
    configure_file("${folder}/draft" "${folder}/samples.inc" COPYONLY)
    target_include_directories(${target} PRIVATE "${folder}")
endfunction()

# Gives a target the installed nlohmann/json. A cross compiler must see nothing else of /usr/include.
function(pseudo3d_borrow_json target)
    find_path(json_folder nlohmann/json.hpp PATHS /usr/include /usr/local/include REQUIRED NO_CMAKE_FIND_ROOT_PATH)
    file(COPY "${json_folder}/nlohmann" DESTINATION "${CMAKE_CURRENT_BINARY_DIR}/json")
    target_include_directories(${target} SYSTEM PUBLIC "${CMAKE_CURRENT_BINARY_DIR}/json")
endfunction()
