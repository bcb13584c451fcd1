gtk_floor = 'GDK_VERSION_' + floors['gtk'].underscorify()
adwaita_floor = 'ADW_VERSION_' + floors['adwaita'].underscorify()

app_sources = files(
  'assay-application.c',
  'assay-dialogs.c',
  'assay-document.c',
  'assay-drafts.c',
  'assay-job.c',
  'assay-levels.c',
  'assay-picker.c',
  'assay-settings.c',
  'assay-sidebar.c',
  'assay-welcome.c',
  'assay-widgets.c',
  'assay-window-commands.c',
  'assay-window-drafts.c',
  'assay-window-exchange.c',
  'assay-window-help.c',
  'assay-window-open.c',
  'assay-window-save.c',
  'assay-window-watch.c',
  'assay-window.c',
  'assay-wrapping-entry.c',
  'main.c',
)
foreach folder : app_features
  subdir(folder)
endforeach

assay_app = executable(
  'assay',
  app_sources,
  app_resources,
  c_args: strict_warnings + [
    '-DGDK_VERSION_MIN_REQUIRED=' + gtk_floor,
    '-DGDK_VERSION_MAX_ALLOWED=' + gtk_floor,
    '-DADW_VERSION_MIN_REQUIRED=' + adwaita_floor,
    '-DADW_VERSION_MAX_ALLOWED=' + adwaita_floor,
  ],
  dependencies: [
    libassay,
    dependency('gtk4', version: '>= ' + floors['gtk'], include_type: 'system'),
    dependency('libadwaita-1', version: '>= ' + floors['adwaita'], include_type: 'system'),
    dependency('gtksourceview-5', include_type: 'system'),
  ],
  install: true,
)

install_data(app_id + '.gschema.xml', install_dir: get_option('datadir') / 'glib-2.0/schemas')
gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')
gnome.post_install(glib_compile_schemas: true)
