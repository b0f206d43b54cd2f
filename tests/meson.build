doctest = dependency('doctest', required: false)
if not doctest.found()
  message('doctest was not found, so the tests are left out; on Debian, install doctest-dev')
  subdir_done()
endif

models = files('../testdata/keyword_int8.tflite', '../testdata/loop.tflite')
generated = [
  custom_target(input: models, output: 'ModelOps.h',
    command: [preflite, 'resolver', '@INPUT@', '-o', '@OUTPUT@']),
  custom_target(input: models, output: 'ModelOpsSet.h',
    command: [preflite, 'resolver', '@INPUT@', '--op-set', '-o', '@OUTPUT@']),
]
foreach name : ['keyword_int8', 'loop']
  generated += custom_target(input: '../testdata' / name + '.tflite', output: name + '_model.h',
    command: [preflite, 'embed', '@INPUT@', '--name', name + '_model', '-o', '@OUTPUT@'])
endforeach

suites = {
  'device': ['check_ops', 'field_key', 'flex_cursor', 'op_set', 'register_ops', 'released',
             'released_enums', 'sdk_macros', 'std', 'views', 'wire'],
  'host': ['arena', 'c_array', 'causes', 'check', 'contract', 'diff', 'explain', 'kernel_library',
           'manual', 'recordings', 'records', 'released', 'schema', 'source_scan', 'target', 'text',
           'tflm_check', 'weights'],
  'cli': ['commands', 'compiler', 'conventions', 'released', 'shared'],
}
test_main = static_library('test_main', 'support/main.cc', dependencies: doctest,
  override_options: ['optimization=0'])
foreach suite, names : suites
  sources = suite == 'device' ? generated : []
  foreach name : names
    sources += suite / name + '_test.cc'
  endforeach
  program = executable(suite + '_tests', sources,
    dependencies: [preflite_dep, doctest], link_whole: test_main,
    include_directories: '../examples/stand_in',
    override_options: ['optimization=0', 'cpp_std=' + (suite == 'device' ? 'c++14' : 'c++17')],
    cpp_args: [
      '-DSOURCE_DIR="@0@"'.format(meson.project_source_root()),
      '-DPREFLITE_COMMAND="@0@"'.format(preflite.full_path()),
      '-DCXX_COMMAND="@0@"'.format(meson.get_compiler('cpp').cmd_array()[-1]),
    ])
  test(suite, program, depends: preflite, timeout: 600)
endforeach
