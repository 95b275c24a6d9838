# The part of ./dev that builds hotcart's players. Each goes beside the release build of hotcart, which looks there.

WEB_PACKAGES="clang-22 llvm-22 wasi-libc"
WINDOWS_PACKAGES="gcc-mingw-w64-x86-64-win32"

runtimes=$target/release

# Runs cargo for another system. The standard library is built from its source, so it is optimised along with the rest,
# and no toolchain has to be added.
cross_cargo() {
  library=lib/rustlib/src/rust/library
  source=$(rustc --print sysroot)/$library
  if [ ! -d "$source" ]; then
    if has micromamba; then
      fetched=$target/tools/rust-src-$(rustc -V | cut -d ' ' -f 2)
      source=$fetched/$library
      [ -d "$source" ] || micromamba create -y -q -p "$fetched" -c conda-forge --no-deps "rust-src=${fetched##*-}" >&2
    else
      rustup component add rust-src >&2
    fi
  fi
  RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source cargo "$@"
}

# Puts a runtime in its place, under the name that `hotcart export` looks for.
install_runtime() {
  mkdir -p "$runtimes"
  cp "$1" "$runtimes/hotcart-runtime-$2"
  say "built $runtimes/hotcart-runtime-$2"
}

build_web() (
  # shellcheck disable=SC2086
  need_build $WEB_PACKAGES
  has clang-22 || die "the web runtime needs Debian's $WEB_PACKAGES, or the same at the same paths"
  export CC_wasm32_wasip1=clang-22 AR_wasm32_wasip1=llvm-ar-22
  export CFLAGS_wasm32_wasip1="-nostdlibinc -isystem /usr/include/wasm32-wasi -Iruntimes/wasi -mexception-handling -mbulk-memory"
  # A panic keeps its message, but not its file and line, which would add much to the download.
  export CARGO_TARGET_WASM32_WASIP1_RUSTFLAGS="-Ctarget-feature=+simd128 -Clink-self-contained=no -Lnative=/usr/lib/wasm32-wasi
    -Zlocation-detail=none"
  mkdir -p "$target/wasm32-wasip1"
  libc=$target/wasm32-wasip1/libc.o
  # shellcheck disable=SC2086
  clang-22 --target=wasm32-wasip1 $CFLAGS_wasm32_wasip1 -O2 \
    -mllvm -wasm-enable-sjlj -mllvm -wasm-use-legacy-eh=false -c runtimes/wasi/libc.c -o "$libc"
  # The stack is as deep as Lua's limit on nested C calls needs. host/web/mod.rs says why the table is exported.
  cross_cargo rustc --locked --release --target wasm32-wasip1 -Zbuild-std=std,panic_abort \
    --config 'profile.release.package.hotcart.opt-level="z"' --no-default-features --features runtime --bin hotcart-runtime -- \
    -Clink-args="/usr/lib/wasm32-wasi/crt1-command.o $libc -lwasi-emulated-signal -lwasi-emulated-process-clocks -zstack-size=4194304 --export-table -s --compress-relocations"
  install_runtime "$target/wasm32-wasip1/release/hotcart-runtime.wasm" web.wasm
)

build_windows() {
  # shellcheck disable=SC2086
  need_build $WINDOWS_PACKAGES
  has x86_64-w64-mingw32-gcc || die "the Windows runtime needs MinGW-w64's x86_64-w64-mingw32-gcc"
  cross_cargo build --locked --release --target x86_64-pc-windows-gnu -Zbuild-std=std,panic_unwind \
    --features runtime --bin hotcart-runtime
  install_runtime "$target/x86_64-pc-windows-gnu/release/hotcart-runtime.exe" windows.exe
}

build_native() {
  need_build
  cargo build --locked --release --features runtime --bin hotcart-runtime
  install_runtime "$target/release/hotcart-runtime" "$(host_target)"
}

# Nothing is linked, so Lua is not compiled, and no Apple tools are needed.
check_macos() {
  need_build
  HOTCART_WITHOUT_LUA=1 cross_cargo check --locked --release --target aarch64-apple-darwin -Zbuild-std=std,panic_unwind
}

build_runtimes() {
  [ $# != 0 ] || set -- web windows native
  for system in "$@"; do
    case $system in
      web | windows | native) "build_$system" ;;
      *) die "there is no runtime for $system; the runtimes are web, windows and native" ;;
    esac
  done
}

# Copies the runtimes to the data folder, where a hotcart from `cargo install` finds them.
share_runtimes() {
  case $(uname -s) in
    Darwin) data="$HOME/Library/Application Support" ;;
    *) data=${XDG_DATA_HOME:-$HOME/.local/share} ;;
  esac
  shared=${HOTCART_DATA_DIR:-$data/hotcart}/runtimes
  mkdir -p "$shared"
  cp "$runtimes"/hotcart-runtime-* "$shared"
  say "copied to $shared"
}

# Builds the runtime that hotcart needs for these arguments, if any. Cargo knows whether it is stale.
build_runtime_for() {
  case " $* " in
    *" --runtime"[\ =]*) ;;
    " export "*"--web "*) build_web ;;
    " export "*"--windows "*) build_windows ;;
    " export "*) [ ! -e "$runtimes/hotcart-runtime-$(host_target)" ] || build_native ;;
  esac
}

dist() {
  build_runtimes
  cargo build --locked --release
  name=hotcart-$(cargo pkgid | sed 's/.*[#@]//')-$(host_target)
  rm -rf "${target:?}/dist/$name"
  mkdir -p "$target/dist/$name"
  cp -R "$target/release/hotcart" "$runtimes"/hotcart-runtime-* LICENSE README.md docs "$target/dist/$name"
  tar -czf "$target/dist/$name.tar.gz" -C "$target/dist" "$name"
  say "wrote $target/dist/$name.tar.gz"
}
