project('pseudo3d', 'cpp', version: '0.2.0', license: 'MIT', meson_version: '>=0.61',
        default_options: ['cpp_std=c++20', 'buildtype=release', 'warning_level=3'])

# Unoptimised, a file that paints a View has more sections than MinGW's usual object format holds.
mingw = host_machine.system() == 'windows' and meson.get_compiler('cpp').get_id() == 'gcc'
pseudo3d_dep = declare_dependency(include_directories: 'include', compile_args: mingw ? ['-Wa,-mbig-obj'] : [])
meson.override_dependency('pseudo3d', pseudo3d_dep)
if meson.is_subproject()
  subdir_done()
endif

install_subdir('include/pseudo3d', install_dir: get_option('includedir'))
install_data('LICENSE', install_dir: get_option('datadir') / 'licenses/pseudo3d')
import('pkgconfig').generate(name: 'pseudo3d', description: 'OutRun-style roads for any engine',
                             install_dir: get_option('datadir') / 'pkgconfig')

# The rest is for the project's own programs. Whatever lacks a package is left out, with its reason in `left_out`.

compiler = meson.get_compiler('cpp')
# They are C++23, for which Debian's Meson has no cpp_std.
own_dep = declare_dependency(dependencies: pseudo3d_dep,
                             compile_args: compiler.first_supported_argument('-std=c++23', '/std:c++latest'))
if get_option('warning_level') == '3' # Meson's own flags at that level stop short of these
  add_project_arguments(compiler.get_supported_arguments('-Wconversion', '-Wshadow'), language: 'cpp')
endif
fs = import('fs')
threads = dependency('threads')
python = find_program('python3')
has_json = compiler.has_header('nlohmann/json.hpp')
left_out = {}

# Given a folder and patterns, prints the files that match. After adding a file, run `meson setup --reconfigure`.
glob = [python, '-c', '''
import pathlib, sys
folder = pathlib.Path(sys.argv[1])
for pattern in sys.argv[2:]:
    for path in sorted(folder.glob(pattern)):
        print(path.relative_to(folder).as_posix())
''']

subdir('examples')
subdir('tests')

# Asking for a program that was left out fails with the reason.
foreach name, reason : left_out
  message('Leaving out @0@: @1@'.format(name, reason))
  run_target(name, command: [python, '-c', 'import sys; sys.exit(sys.argv[1])',
                             'Cannot build @0@: @1@'.format(name, reason)])
endforeach
