# Finds Dear ImGui with its GLFW and OpenGL 3 back ends. It comes in three shapes:
# - its own repository is all source;
# - Debian has a library, and the back ends as source;
# - conda-forge has one library that holds the back ends too.

function(use_imgui)
    use_glfw()
    find_path(PSEUDO3D_IMGUI_DIR imgui.h PATH_SUFFIXES imgui DOC "The folder that holds imgui.h")
    set(folder "${PSEUDO3D_IMGUI_DIR}")
    if(NOT EXISTS "${folder}/imgui.h")
        set(reason "Dear ImGui was not found. ${advice}")
    endif()
    if(NOT reason)
        find_imgui_parts("${folder}")
    endif()
    if(reason)
        set(reason "${reason}" PARENT_SCOPE)
        return()
    endif()

    add_library(found_imgui INTERFACE)
    target_include_directories(found_imgui SYSTEM INTERFACE ${includes})
    target_link_libraries(found_imgui INTERFACE ${libraries} ${CMAKE_DL_LIBS})
    set(libraries found_imgui PARENT_SCOPE)
    if(sources)
        add_library(imgui_sources STATIC ${sources})
        target_compile_options(imgui_sources PRIVATE -w)
        target_compile_features(imgui_sources PRIVATE cxx_std_11)
        target_link_libraries(imgui_sources PUBLIC found_imgui)
        set(libraries imgui_sources PARENT_SCOPE)
    endif()
endfunction()

# Sets `includes` and `sources`, and appends to `libraries`. Sets `reason` if a part is missing.
macro(find_imgui_parts folder)
    read_version("${folder}/imgui.h" IMGUI_VERSION)
    find_path(PSEUDO3D_IMGUI_BACKENDS imgui_impl_glfw.cpp DOC "The folder that holds the sources of ImGui's back ends"
        PATHS "${folder}/backends" "${folder}/../../share/doc/libimgui-dev/examples/backends" NO_DEFAULT_PATH)
    set(includes "${folder}" "${folder}/backends")
    file(GLOB sources "${folder}/imgui*.cpp")
    if(NOT sources)
        find_imgui_library("${folder}")
    endif()

    if(version VERSION_LESS 1.86)
        set(reason "it needs Dear ImGui 1.86 or later, but ${folder}/imgui.h is version ${version}.")
    elseif(PSEUDO3D_IMGUI_BACKENDS)
        list(APPEND includes "${PSEUDO3D_IMGUI_BACKENDS}")
        list(APPEND sources "${PSEUDO3D_IMGUI_BACKENDS}/imgui_impl_glfw.cpp")
        list(APPEND sources "${PSEUDO3D_IMGUI_BACKENDS}/imgui_impl_opengl3.cpp")
    elseif(NOT reason)
        require_imgui_back_ends()
    endif()
endmacro()

macro(find_imgui_library folder)
    find_library(PSEUDO3D_IMGUI_LIBRARY imgui HINTS "${folder}/../lib" DOC "Dear ImGui's library")
    find_library(stb_library stb NO_CACHE) # Debian's build leaves its copy of stb out
    if(NOT PSEUDO3D_IMGUI_LIBRARY)
        set(reason "${folder} has Dear ImGui's headers, but neither its sources nor its library were found.")
    elseif(stb_library)
        list(PREPEND libraries "${PSEUDO3D_IMGUI_LIBRARY}" "${stb_library}")
    else()
        list(PREPEND libraries "${PSEUDO3D_IMGUI_LIBRARY}")
    endif()
endmacro()

# Sets `reason` unless the back ends are already in `libraries`.
function(require_imgui_back_ends)
    set(probe "${CMAKE_CURRENT_BINARY_DIR}/imgui_probe")
    file(WRITE "${probe}.cpp" [[
        #include <imgui_impl_glfw.h>
        #include <imgui_impl_opengl3.h>
        int main() { return ImGui_ImplGlfw_InitForOpenGL(nullptr, true) && ImGui_ImplOpenGL3_Init(); }]])
    try_compile(linked "${probe}" "${probe}.cpp" CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${includes}"
        LINK_LIBRARIES ${libraries} ${CMAKE_DL_LIBS} CXX_STANDARD 11 OUTPUT_VARIABLE log)
    file(WRITE "${probe}.log" "${log}")
    if(NOT linked)
        string(CONCAT text "Dear ImGui ${version} in ${folder} has no GLFW and OpenGL 3 back ends that link: see "
            "${probe}.log. Install them, or set PSEUDO3D_IMGUI_BACKENDS to the folder that holds their sources.")
        set(reason "${text}" PARENT_SCOPE)
    endif()
endfunction()
