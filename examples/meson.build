# NAME.cpp or NAME/*.cpp is the program NAME. A folder with a run.sh of its own builds itself.

executable('drop_in', 'drop_in.cpp', dependencies: pseudo3d_dep)

sources = {} # by the name of their program or folder
foreach source : run_command(glob, meson.current_source_dir(), '*.cpp', '*/*.cpp', check: true).stdout().split()
  name = source.split('/')[0].split('.')[0]
  if not source.startswith('common/window_')
    sources += {name: sources.get(name, []) + source}
  endif
endforeach

programs = []
foreach name, its_sources : sources
  if name not in ['common', 'engines', 'drop_in'] and not fs.exists(name / 'run.sh')
    programs += name
  endif
endforeach

if not (compiler.has_header('stb_image_write.h') or compiler.has_header('stb/stb_image_write.h'))
  foreach program : programs + sources['engines']
    left_out += {fs.stem(program): 'stb was not found. Install it, then reconfigure.'}
  endforeach
  subdir_done()
endif

one_unit = ['unity=on', 'unity_size=99']
example_common = declare_dependency(
  link_with: static_library('example_common', sources['common'], dependencies: [own_dep, threads],
                            override_options: one_unit),
  include_directories: '.',
  dependencies: [own_dep, threads],
)

# These play the levels in levels/. Without the JSON package they are left out, and render opens no level file.
sampled = ['stages', 'night', 'racer']
if has_json
  levels = run_command(glob, meson.current_source_dir(), 'levels/*.json', check: true).stdout().split()
  samples = custom_target(input: levels, output: 'samples.inc', capture: true, command: [python, '-c', '''
import json, pathlib, sys
for path in map(pathlib.Path, sys.argv[1:]):
    print("{", json.dumps(path.stem), ",", *map(json.dumps, path.read_text("utf-8").splitlines(True)), "},")
''', '@INPUT@'])
  file_sources = [samples, 'common/files/samples.cpp', 'common/files/contents.cpp', 'common/files/disk.cpp',
                  'common/files/png_decoder.cpp']
  example_files = static_library('example_files', file_sources, dependencies: example_common, override_options: one_unit)
  sampled += 'render'
else
  sources += {'render': ['render/main.cpp', 'render/plain/level.cpp']}
endif

# These open a window if SDL2 is installed, and can write frames to files either way.
windowed = ['racer', 'maze']
window_sdl2 = dependency('sdl2', required: false, include_type: 'system')
window_source = window_sdl2.found() ? 'common/window_sdl2.cpp' : 'common/window_none.cpp'
example_window = static_library('example_window', window_source, dependencies: [example_common, window_sdl2])

foreach name : programs
  if name in sampled and not has_json
    left_out += {name: 'nlohmann/json was not found. Install it, then reconfigure.'}
    continue
  endif
  libraries = (name in windowed ? [example_window] : []) + (name in sampled ? [example_files] : [])
  executable(name, sources[name], dependencies: example_common, link_with: libraries)
endforeach

subdir('engines')
