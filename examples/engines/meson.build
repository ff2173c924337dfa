# Each example is built if its engine can be used, and otherwise left out with the reason.

optional = {'required': false, 'include_type': 'system'}
sdl2 = dependency('sdl2', kwargs: optional)
glfw = dependency('glfw3', kwargs: optional)
gl = dependency('gl', kwargs: optional)
imgui = dependency('imgui', method: 'pkg-config', kwargs: optional)
raylib = dependency('raylib', method: 'pkg-config', kwargs: optional)

# For each example, each package that it needs: its name, what was found, and the versions that will do.
needs = {
  'sdl2': [['SDL2', sdl2, ['>=2.0.18']]],
  'sdl3': [['SDL3', dependency('sdl3', kwargs: optional), []]],
  'sfml': [['SFML', dependency('sfml-graphics', kwargs: optional), ['>=2.5', '<4']]],
  'raylib': [['raylib', raylib, ['>=5.5']]],
  'imgui': [['Dear ImGui', imgui, ['>=1.86']], ['GLFW', glfw, ['>=3.3']], ['OpenGL', gl, []]],
  'opengl': [['GLFW', glfw, ['>=3.3']], ['OpenGL', gl, []]],
}

usable = {} # what each example links
foreach name, packages : needs
  links = []
  foreach package : packages
    found = package[1]
    links += found
    if not found.found()
      left_out += {name: package[0] + ' was not found. Install it, or add its .pc file to PKG_CONFIG_PATH.'}
      break
    endif
    foreach range : package[2]
      if not found.version().version_compare(range)
        left_out += {name: 'it needs @0@ @1@, but found version @2@.'.format(package[0], range, found.version())}
      endif
    endforeach
  endforeach
  if name not in left_out
    usable += {name: links}
  endif
endforeach

if host_machine.system() == 'windows'
  left_out += {'opengl': 'on Windows it needs your OpenGL loader. See the top of opengl.cpp.'}
endif

# A static raylib needs these, and its .pc file does not name them.
if 'raylib' in usable
  usable += {'raylib': [raylib, compiler.find_library('dl', required: false), dependency('x11', required: false)]}
endif

# Debian has Dear ImGui's back ends as source. Elsewhere they must be in its library.
if 'imgui' in usable
  backends = imgui.get_variable('prefix', default_value: '') / 'share/doc/libimgui-dev/examples/backends'
  probe = '''
    #include <imgui_impl_glfw.h>
    #include <imgui_impl_opengl3.h>
    int main() { return ImGui_ImplGlfw_InitForOpenGL(nullptr, true) && ImGui_ImplOpenGL3_Init(); }'''
  if fs.exists(backends / 'imgui_impl_glfw.cpp')
    headers = include_directories(imgui.get_variable('includedir') / 'backends', is_system: true)
    built = static_library('imgui_backends', backends / 'imgui_impl_glfw.cpp', backends / 'imgui_impl_opengl3.cpp',
                           cpp_args: '-w', include_directories: headers, dependencies: usable['imgui'],
                           override_options: ['unity=off'])
    usable += {'imgui': [declare_dependency(link_with: built, include_directories: headers), usable['imgui']]}
  elif not compiler.links(probe, dependencies: usable['imgui'], name: 'Dear ImGui with its back ends')
    left_out += {'imgui': 'Dear ImGui @0@ has no GLFW and OpenGL 3 back ends that link.'.format(imgui.version())}
  endif
endif

foreach name, links : usable
  if name not in left_out
    executable(name, name + '.cpp', dependencies: [example_common, links])
  endif
endforeach
