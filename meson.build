project('pseudo3d', 'cpp', version: '0.1.0', license: 'MIT', meson_version: '>=0.61',
        default_options: ['cpp_std=c++20', 'buildtype=release'])

pseudo3d_dep = declare_dependency(include_directories: 'include')
meson.override_dependency('pseudo3d', pseudo3d_dep)
if meson.is_subproject()
  subdir_done()
endif

install_subdir('include/pseudo3d', install_dir: get_option('includedir'))
install_data('LICENSE', install_dir: get_option('datadir') / 'licenses/pseudo3d')
import('pkgconfig').generate(name: 'pseudo3d', description: 'OutRun-style roads for any engine',
                             install_dir: get_option('datadir') / 'pkgconfig')

# The rest is for the project's own programs. Whatever lacks a package is left out.

compiler = meson.get_compiler('cpp')
add_project_arguments(compiler.get_supported_arguments('-Wall', '-Wextra', '-Wpedantic', '-Wconversion', '-Wshadow'),
                      language: 'cpp')
fs = import('fs')
threads = dependency('threads')

# Given a folder and patterns, prints the files that match. After adding a file, run `meson setup --reconfigure`.
glob = [find_program('python3'), '-c', '''
import pathlib, sys
folder = pathlib.Path(sys.argv[1])
for pattern in sys.argv[2:]:
    for path in sorted(folder.glob(pattern)):
        print(path.relative_to(folder).as_posix())
''']

subdir('examples')
subdir('tests')
