# A Meson project of its own. It finds preflite installed, or through subprojects/preflite.wrap.
project('compile_time_resolver', 'cpp', default_options: ['cpp_std=c++14'])

model = files('../../testdata/keyword_int8.tflite')
target = ['--target', 'cortex-m4+reference']

preflite_dep = dependency('preflite')
preflite = find_program('preflite', native: true)

# An error finding fails this step, and so the build. A changed model regenerates the headers.
custom_target(input: model, output: 'checked', build_always_stale: true, build_by_default: true,
  command: [preflite, 'check', '@INPUT@', target])
array = custom_target(input: model, output: 'keyword_int8_model.h',
  command: [preflite, 'embed', '@INPUT@', '--name', 'keyword_int8_model', '-o', '@OUTPUT@'])
resolver = custom_target(input: model, output: 'ModelOps.h',
  command: [preflite, 'resolver', '@INPUT@', '-o', '@OUTPUT@'])
arena = custom_target(input: model, output: 'ModelOpsArena.h',
  command: [preflite, 'memory', '@INPUT@', target, '--header', '--name', 'kModelOpsArena',
            '-o', '@OUTPUT@'])

firmware = executable('firmware', 'main.cc', array, resolver, arena, dependencies: preflite_dep,
  include_directories: '../stand_in')
test('firmware', firmware)
