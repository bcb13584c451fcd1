library_sources += files('geojson.c', 'geometry.c', 'shape.c', 'wkb.c', 'wkt.c')

library_dependencies += dependency('geos', version: '>= 3.10', include_type: 'system')
