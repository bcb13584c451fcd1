id: org.assay.Assay
runtime: org.gnome.Platform
runtime-version: '50'
sdk: org.gnome.Sdk
command: assay

finish-args:
  - --socket=wayland
  - --socket=fallback-x11
  - --share=ipc
  - --device=dri
  # Only integrations and suggestions from a language model use it.
  - --share=network
  # The file chooser grants one file, and a project may refer to others beside it.
  - --filesystem=xdg-documents
  - --filesystem=xdg-download

build-options:
  # Several of the libraries are older than C23 and CMake 4.
  cflags: -std=gnu17
  libdir: /app/lib
  env:
    CMAKE_POLICY_VERSION_MINIMUM: '3.5'

cleanup:
  - /include
  - /lib/cmake
  - /lib/pkgconfig
  - '*.a'
  - '*.la'

modules:
  - name: jansson
    buildsystem: cmake-ninja
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DJANSSON_BUILD_SHARED_LIBS=ON, -DJANSSON_BUILD_DOCS=OFF,
                  -DJANSSON_EXAMPLES=OFF, -DJANSSON_WITHOUT_TESTS=ON]
    sources:
      - {type: git, url: 'https://github.com/akheron/jansson.git', tag: v2.14}

  # Its own build files need CMake 3.
  - name: yajl
    buildsystem: simple
    build-commands:
      - install -D -m 644 -t $FLATPAK_DEST/include/yajl src/api/*.h
      - sed 's/${YAJL_MAJOR}/2/; s/${YAJL_MINOR}/1/; s/${YAJL_MICRO}/0/' src/api/yajl_version.h.cmake
        > $FLATPAK_DEST/include/yajl/yajl_version.h
      - mkdir -p $FLATPAK_DEST/lib/pkgconfig
      - cc $CFLAGS -DNDEBUG -shared -fPIC -I$FLATPAK_DEST/include src/*.c -o $FLATPAK_DEST/lib/libyajl.so
      - "printf 'Name: yajl\\nDescription: JSON\\nVersion: 2.1.0\\nLibs: -lyajl\\n' > $FLATPAK_DEST/lib/pkgconfig/yajl.pc"
    sources:
      - {type: git, url: 'https://github.com/lloyd/yajl.git', tag: 2.1.0}
      - type: shell
        commands:
          # CVE-2017-16516: after half a surrogate pair, it steps one byte too far.
          - sed -i 's/^ *unescaped = "?";/end--; &/' src/yajl_encode.c
          # CVE-2023-33460 is in this part, which Assay does not use.
          - rm src/yajl_tree.c

  # It brings its own protobuf-c, whose header Assay needs too.
  - name: libpg_query
    buildsystem: simple
    build-options:
      # Its own strchrnul clashes with that of glibc 2.38 and later.
      cflags: -DHAVE_STRCHRNUL
    build-commands:
      - make -j $FLATPAK_BUILDER_N_JOBS build
      - install -D -m 644 -t $FLATPAK_DEST/lib libpg_query.a
      - install -D -m 644 -t $FLATPAK_DEST/include pg_query.h
      - install -D -m 644 -t $FLATPAK_DEST/include/pg_query protobuf/pg_query.pb-c.h
      - install -D -m 644 -t $FLATPAK_DEST/include/protobuf-c vendor/protobuf-c/protobuf-c.h
    sources:
      - {type: git, url: 'https://github.com/pganalyze/libpg_query.git', tag: 15-4.2.3}

  - name: xxhash
    no-autogen: true
    make-install-args: [PREFIX=/app]
    cleanup: ['*']
    sources:
      - {type: git, url: 'https://github.com/Cyan4973/xxHash.git', tag: v0.8.3}

  - name: isa-l
    cleanup: [/bin, /share]
    sources:
      - {type: git, url: 'https://github.com/intel/isa-l.git', tag: v2.31.1}

  - name: snappy
    buildsystem: cmake-ninja
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_SHARED_LIBS=ON, -DSNAPPY_BUILD_TESTS=OFF,
                  -DSNAPPY_BUILD_BENCHMARKS=OFF]
    post-install:
      - "printf 'Name: snappy\\nDescription: Codec\\nVersion: 1.2.2\\nLibs: -lsnappy\\n' > $FLATPAK_DEST/lib/pkgconfig/snappy.pc"
    sources:
      - {type: git, url: 'https://github.com/google/snappy.git', tag: 1.2.2, disable-submodules: true}

  - name: libzip
    buildsystem: cmake-ninja
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_TOOLS=OFF, -DBUILD_REGRESS=OFF, -DBUILD_EXAMPLES=OFF,
                  -DBUILD_DOC=OFF, -DBUILD_OSSFUZZ=OFF]
    sources:
      - {type: git, url: 'https://github.com/nih-at/libzip.git', tag: v1.11.3}

  - name: libgsf
    config-opts: [--disable-static, --disable-introspection, --without-gdk-pixbuf]
    cleanup: [/bin, /share]
    sources:
      - type: archive
        url: https://download.gnome.org/sources/libgsf/1.14/libgsf-1.14.53.tar.xz
        sha256: 0eb59a86e0c50f97ac9cfe4d8cc1969f623f2ae8c5296f2414571ff0a9e8bcba

  - name: libxlsxwriter
    buildsystem: cmake-ninja
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_SHARED_LIBS=ON]
    sources:
      - {type: git, url: 'https://github.com/jmcnamara/libxlsxwriter.git', tag: v1.2.1}

  - name: geos
    buildsystem: cmake-ninja
    builddir: true
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_TESTING=OFF, -DBUILD_GEOSOP=OFF]
    cleanup: [/bin]
    sources:
      - {type: git, url: 'https://github.com/libgeos/geos.git', tag: 3.13.1}

  - name: assay
    buildsystem: meson
    builddir: true
    sources:
      - {type: dir, path: .., skip: [.git, build, build-asan, build-fuzz, build-flatpak, build-gtk, build-newest, build-tsan]}
