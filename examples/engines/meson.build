# Each example is built only if its engine is found.

sdl2 = dependency('sdl2', version: '>=2.0.18', required: false, include_type: 'system')
engines = {
  'sdl2': [sdl2],
  'sdl3': [dependency('sdl3', required: false, include_type: 'system')],
  'sfml': [dependency('sfml-graphics', version: ['>=2.5', '<3'], required: false, include_type: 'system')],
}
if host_machine.system() != 'windows'
  engines += {'opengl': [dependency('glfw3', version: '>=3.3', required: false, include_type: 'system'),
                         dependency('gl', required: false)]}
endif

# Dear ImGui's back ends come as source.
imgui = dependency('imgui', method: 'pkg-config', required: false, include_type: 'system')
if imgui.found() and sdl2.found()
  backends = imgui.get_variable('prefix') / 'share/doc/libimgui-dev/examples/backends'
  if fs.exists(backends / 'imgui_impl_sdlrenderer.cpp')
    imgui_backends = static_library(
      'imgui_backends', backends / 'imgui_impl_sdl.cpp', backends / 'imgui_impl_sdlrenderer.cpp',
      cpp_args: ['-w', '-I' + imgui.get_variable('includedir') / 'backends'], dependencies: [imgui, sdl2])
    engines += {'imgui': [declare_dependency(link_with: imgui_backends), imgui, sdl2]}
  endif
endif

foreach name, needs : engines
  found = true
  foreach need : needs
    found = found and need.found()
  endforeach
  if found
    executable(name, name + '.cpp', dependencies: [example_common, needs])
  endif
endforeach
