# shellcheck shell=sh
./configure --host=aarch64-linux-gnu --disable-docs --disable-ssl --math --utf8 --with-ext=binary,tclprefix
make
emulate_programs
cd tests || exit
for file in *.test; do
    # No test here may use a network.
    grep --quiet socket "$file" || ../jimsh "$file"
done
