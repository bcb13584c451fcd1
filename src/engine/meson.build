library_sources += files(
  'binding.c',
  'decimal-mark.c',
  'describer.c',
  'digest.c',
  'eval-call.c',
  'eval.c',
  'findings.c',
  'form.c',
  'frame.c',
  'hints.c',
  'input-files.c',
  'key-index.c',
  'key.c',
  'look-alikes.c',
  'passes.c',
  'plan.c',
  'rational.c',
  'reading-convert.c',
  'reading.c',
  'record-entries.c',
  'record-map.c',
  'record-set.c',
  'results.c',
  'rule-run.c',
  'run.c',
  'shown-fields.c',
  'step-cells.c',
  'step-check.c',
  'step-form.c',
  'step-keys.c',
  'step.c',
  'table-run.c',
  'table-scan.c',
  'value-set.c',
  'vector.c',
)

kernel_sources += files('cell-kernels.c', 'vector-kernels.c')

library_dependencies += [
  dependency('libxxhash').partial_dependency(compile_args: true, includes: true),
]

subdir('clean')
subdir('expect')
subdir('sql')
