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

# Debian's source packages, since its index vouches for each checksum and it has fixes that the authors lack.
modules:
  - name: jansson
    buildsystem: cmake-ninja
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DJANSSON_BUILD_SHARED_LIBS=ON, -DJANSSON_BUILD_DOCS=OFF,
                  -DJANSSON_EXAMPLES=OFF, -DJANSSON_WITHOUT_TESTS=ON]
    sources:
      - type: archive
        url: https://deb.debian.org/debian/pool/main/j/jansson/jansson_2.14.orig.tar.gz
        sha256: c739578bf6b764aa0752db9a2fdadcfe921c78f1228c7ec0bb47fa804c55d17b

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
      - type: archive
        url: https://deb.debian.org/debian/pool/main/y/yajl/yajl_2.1.0.orig.tar.gz
        sha256: 3fb73364a5a30efe615046d07e6db9d09fd2b41c763c5f7d3bfb121cd5c5ac5a
      - type: archive
        url: https://deb.debian.org/debian/pool/main/y/yajl/yajl_2.1.0-5.debian.tar.xz
        sha256: 6bd9c7b55c1fc4004cfdab15553ba751af34d3d19c900aef2add5d354e36abc8
        dest: debian
      - type: shell
        commands:
          - patch -p1 -i debian/patches/CVE-2017-16516.patch
          - patch -p1 -i debian/patches/CVE-2022-24795.patch
          - patch -p1 -i debian/patches/CVE-2023-33460.patch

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
      - type: archive
        url: https://deb.debian.org/debian/pool/main/libp/libpg-query/libpg-query_15-4.0.0.orig.tar.gz
        sha256: 1d8a9057b34faed5fa272c6fad8fc706d494b5a877cbe2b582f546660329883d
      - type: archive
        url: https://deb.debian.org/debian/pool/main/libp/libpg-query/libpg-query_15-4.0.0-2.debian.tar.xz
        sha256: 9eb49d817555cf2a7c9e7f6b23d4a3472699a0c63f5d21c784a29ad1e65652fc
        dest: debian
      - type: shell
        commands:
          - patch -p1 -i debian/patches/protobuf-len

  - name: xxhash
    no-autogen: true
    make-install-args: [PREFIX=/app]
    cleanup: ['*']
    sources:
      - type: archive
        url: https://deb.debian.org/debian/pool/main/x/xxhash/xxhash_0.8.3.orig.tar.gz
        sha256: aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80

  - name: isa-l
    cleanup: [/bin, /share]
    sources:
      - type: archive
        url: https://deb.debian.org/debian/pool/main/libi/libisal/libisal_2.31.1.orig.tar.gz
        sha256: e1d5573a4019738243b568ab1e1422e6ab7557c5cae33cc8686944d327ad6bb4

  - name: snappy
    buildsystem: cmake-ninja
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_SHARED_LIBS=ON, -DSNAPPY_BUILD_TESTS=OFF,
                  -DSNAPPY_BUILD_BENCHMARKS=OFF]
    post-install:
      - "printf 'Name: snappy\\nDescription: Codec\\nVersion: 1.2.2\\nLibs: -lsnappy\\n' > $FLATPAK_DEST/lib/pkgconfig/snappy.pc"
    sources:
      - type: archive
        url: https://deb.debian.org/debian/pool/main/s/snappy/snappy_1.2.2.orig.tar.gz
        sha256: 90f74bc1fbf78a6c56b3c4a082a05103b3a56bb17bca1a27e052ea11723292dc

  - name: libzip
    buildsystem: cmake-ninja
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_TOOLS=OFF, -DBUILD_REGRESS=OFF, -DBUILD_EXAMPLES=OFF,
                  -DBUILD_DOC=OFF, -DBUILD_OSSFUZZ=OFF]
    sources:
      - type: archive
        url: https://deb.debian.org/debian/pool/main/libz/libzip/libzip_1.11.3.orig.tar.xz
        sha256: 9509d878ba788271c8b5abca9cfde1720f075335686237b7e9a9e7210fe67c1b

  - name: libgsf
    config-opts: [--disable-static, --disable-introspection, --without-gdk-pixbuf]
    cleanup: [/bin, /share]
    sources:
      - type: archive
        url: https://deb.debian.org/debian/pool/main/libg/libgsf/libgsf_1.14.53.orig.tar.xz
        sha256: 0eb59a86e0c50f97ac9cfe4d8cc1969f623f2ae8c5296f2414571ff0a9e8bcba

  - name: libxlsxwriter
    buildsystem: cmake-ninja
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_SHARED_LIBS=ON]
    sources:
      - type: archive
        url: https://deb.debian.org/debian/pool/main/libx/libxlsxwriter/libxlsxwriter_1.2.1.orig.tar.gz
        sha256: 5a365b3bf250bbd0e304b82076b2acc3c58d65ef67b5aa39d6d66e3098fb6b3c

  - name: geos
    buildsystem: cmake-ninja
    builddir: true
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_TESTING=OFF, -DBUILD_GEOSOP=OFF]
    cleanup: [/bin]
    sources:
      - type: archive
        url: https://deb.debian.org/debian/pool/main/g/geos/geos_3.13.1.orig.tar.bz2
        sha256: df2c50503295f325e7c8d7b783aca8ba4773919cde984193850cf9e361dfd28c

  - name: assay
    buildsystem: meson
    builddir: true
    sources:
      - {type: dir, path: .., skip: [.git, build, build-asan, build-fuzz, build-flatpak, build-gtk, build-newest, build-tsan]}
