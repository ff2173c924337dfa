# NAME.cpp in bench/ is the program bench_NAME, built only when asked for.
cairo = dependency('cairo', required: false, include_type: 'system')
if cairo.found() and has_json and is_variable('example_common')
  paths = ['-DPSEUDO3D_COMPILER="@0@"'.format(compiler.cmd_array()[-1]),
           '-DPSEUDO3D_INCLUDE_DIR="@0@"'.format(meson.project_source_root() / 'include')]
  foreach source : run_command(glob, meson.current_source_dir(), 'bench/*.cpp', check: true).stdout().split()
    executable('bench_' + fs.stem(source), source, dependencies: [example_common, cairo], cpp_args: paths,
               link_with: example_files, build_by_default: false)
  endforeach
endif

if not compiler.has_header('doctest/doctest.h')
  # Meson reports success when it has no test.
  test('doctest_is_missing', python, args: ['-c', 'raise SystemExit("Install doctest, then reconfigure.")'])
  left_out += {'pseudo3d_tests': 'doctest was not found. Install it, then reconfigure.'}
  subdir_done()
endif

test_sources = run_command(glob, meson.current_source_dir(), '*_test.cpp', check: true).stdout().split()
support = run_command(glob, meson.current_source_dir(), 'support/*.cpp', check: true).stdout().split()
units = []
foreach source : test_sources
  if not fs.read('joined.cpp').contains('"' + source + '"')
    units += source
  endif
endforeach
if get_option('unity') != 'on'
  units += 'joined.cpp'
else
  # The files' own names clash in Meson's kind of unit, so they are added to joined.cpp.
  units = custom_target(input: units, output: 'all.cpp', capture: true, command: [python, '-c', '''
import pathlib, sys
paths = [pathlib.Path(name) for name in sys.argv[1:]]
for path in paths:
    print(*(line for line in path.read_text("utf-8").splitlines() if line.startswith("#include")), sep=chr(10))
print('#include "joined.cpp"')
for path in paths:
    print(f"namespace {path.stem} {{", f'#include "{path.name}"', "}", sep=chr(10))
''', '@INPUT@'])
endif
# The tests of level files need nlohmann/json, and are left out without it. They take far longer to optimise than to run.
file_tests = []
if has_json
  root = '-DPSEUDO3D_ROOT="@0@"'.format(fs.as_posix(meson.project_source_root()))
  file_tests = static_library('file_tests', 'files/joined.cpp', dependencies: own_dep,
                              cpp_args: [root] + compiler.get_supported_arguments('-O0'))
endif
tests = executable('pseudo3d_tests', units, 'main.cpp', support, dependencies: [own_dep, threads],
                   link_whole: file_tests, override_options: ['unity=off'])

# SUITE_test.cpp and SUITE_TOPIC_test.cpp hold the suite SUITE.
suites = []
foreach source : test_sources + (has_json ? ['files'] : [])
  suite = source.split('_')[0]
  if suite not in suites
    suites += suite
    test(suite, tests, args: '--test-suite=' + suite, timeout: 600)
  endif
endforeach
test('outside_these_suites', tests, args: '--test-suite-exclude=' + ','.join(suites), timeout: 600)
