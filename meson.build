project('preflite', 'cpp', version: '0.2.0', license: 'Apache-2.0', meson_version: '>=0.60',
  default_options: ['cpp_std=c++17', 'optimization=1', 'debug=false'])

preflite_dep = declare_dependency(include_directories: 'include')
meson.override_dependency('preflite', preflite_dep)

# As one translation unit, the library's inline functions are compiled once and not for each file.
# Unoptimized, that unit has more sections than a plain object file on Windows can hold.
as_one_unit = build_machine.system() in ['windows', 'cygwin'] ? [] : ['unity=on', 'unity_size=100']

# The command runs on the build machine. A subproject builds it only for a target that uses it.
is_top_level = not meson.is_subproject()
if add_languages('cpp', native: true, required: is_top_level)
  sources = []
  foreach name : [
    'arena_views', 'arguments', 'ci_formats', 'diff_views', 'files', 'firmware_views', 'judge', 'main',
    'metadata_views', 'model_views', 'models', 'output', 'progress', 'render', 'sources', 'strings', 'targets',
    'html/arena_svg', 'html/graph_svg', 'html/layer_details', 'html/page',
    'commands/check', 'commands/contract', 'commands/diff', 'commands/dump', 'commands/embed',
    'commands/explain', 'commands/gate', 'commands/inspect', 'commands/kernels', 'commands/memory',
    'commands/ops', 'commands/quant', 'commands/resolver', 'commands/weights',
  ]
    sources += 'examples/cli' / name + '.cc'
  endforeach
  preflite = executable('preflite', sources, include_directories: 'include', native: true,
    override_options: ['cpp_std=c++17'] + as_one_unit, build_by_default: is_top_level,
    install: is_top_level and not meson.is_cross_build())
  meson.override_find_program('preflite', preflite)
endif

if is_top_level
  install_subdir('include/preflite', install_dir: get_option('includedir'))
  import('pkgconfig').generate(name: 'preflite', dataonly: false,
    description: 'Reads .tflite models and checks them against their registered ops')
  subdir('tests')
endif
