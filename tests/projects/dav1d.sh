# shellcheck shell=sh
env -u CC meson setup out --cross-file "$REPOSITORY/examples/toolchains/mcc.ini"
meson test -C out --print-errorlogs --timeout-multiplier 10
