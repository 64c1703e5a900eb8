//! Real projects, unchanged, through their own build systems, and mcc behind ccache and distcc.

use std::fs::File;
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::symlink;
use std::process::{self, Child, Stdio};
use std::time::{Duration, SystemTime};
use std::{env, thread};

use mcc_test_support::programs::{BZIP2, package_directory};
use mcc_test_support::{Command, Outcome, Sandbox, WITH_SYSROOT, assert_contains, mcc_path, repository};

/// A copy of a project's sources, with `mcc` on the search path of its commands.
struct Project(Sandbox);

impl Project {
    fn new(package: &str, folder: &str) -> Self {
        let sandbox = Sandbox::with(&[("bin/.keep", "")]);
        sandbox.command("cp -R").arg(package_directory(package).join(folder).join(".")).arg(".").succeeds();
        symlink(mcc_path(), sandbox.path("bin/mcc")).unwrap();
        Self(sandbox)
    }

    fn bzip2() -> Self {
        Self::new("bzip2-sys", "bzip2-1.0.8")
    }

    fn lz4() -> Self {
        Self::new("lz4-sys", "liblz4")
    }

    fn command(&self, words: &str) -> Command {
        let mut command = self.0.command(words);
        let inherited = env::var_os("PATH").unwrap();
        command.env(
            "PATH",
            env::join_paths([self.0.path("bin")].into_iter().chain(env::split_paths(&inherited))).unwrap(),
        );
        command
    }

    fn make(&self, words: &str, compiler: &str) -> Command {
        let mut make =
            self.command(&format!("make -j4 AR=aarch64-linux-gnu-ar RANLIB=aarch64-linux-gnu-ranlib {words}"));
        make.arg(format!("CC={compiler}"));
        make
    }

    /// What bzip2's own `make test` compares.
    fn check_bzip2(&self, program: &str) {
        for level in 1..=3 {
            let [plain, packed] = ["ref", "bz2"].map(|extension| self.0.read(format!("sample{level}.{extension}")));
            assert!(self.0.run(&format!("{program} -{level}")).write_stdin(plain.clone()).unwrap().stdout == packed);
            assert!(self.0.run(&format!("{program} -d")).write_stdin(packed).unwrap().stdout == plain);
        }
    }

    fn check_lz4(&self, program: &str) {
        self.0.run(&format!("{program} -9 lib/lz4.c packed")).succeeds();
        assert!(self.0.read("packed").len() < self.0.read("lib/lz4.c").len() / 2);
        assert_eq!(self.0.run(&format!("{program} -dc packed")).succeeds(), self.0.read_text("lib/lz4.c"));
    }

    /// After `lz4hc.h` changes, Ninja must rebuild a source that includes it, but not one that does not.
    fn check_header_edit(&self) {
        assert!(!self.command("ninja -C out").succeeds().contains(".c.o"));
        File::open(self.0.path("lib/lz4hc.h"))
            .unwrap()
            .set_modified(SystemTime::now() + Duration::from_secs(1))
            .unwrap();
        let rebuilt = self.command("ninja -C out").succeeds();
        assert!(rebuilt.contains("lz4frame.c.o") && !rebuilt.contains("xxhash.c.o"), "{rebuilt}");
    }
}

#[test]
fn make_builds_bzip2_on_our_runtime() {
    let project = Project::bzip2();
    project.make("bzip2 bzip2recover", "mcc").succeeds();
    project.check_bzip2("bzip2");
}

#[test]
fn make_builds_a_shared_libbz2_that_gccs_program_loads() {
    let project = Project::bzip2();
    project.make("-f Makefile-libbz2_so", &format!("mcc {WITH_SYSROOT}")).succeeds();
    project.check_bzip2("bzip2-shared");
    project.0.gcc("-I. -o driver").arg(BZIP2.driver()).arg("libbz2.so.1.0.8").succeeds();
    assert_eq!(project.0.run("driver").succeeds(), BZIP2.expected_output());
}

#[test]
fn cmake_and_ninja_build_lz4() {
    for options in ["-DCMAKE_BUILD_TYPE=Release", "-DMCC_SYSROOT= -DBUILD_SHARED_LIBS=OFF"] {
        let project = Project::lz4();
        let mut cmake = project.command(&format!("cmake -G Ninja -S build/cmake -B out {options} --toolchain"));
        assert_contains(
            &cmake.arg(repository("examples/toolchains/mcc.cmake")).succeeds(),
            &["compiler ABI info - done"],
        );
        project.command("ninja -C out").succeeds();
        project.check_lz4("out/lz4");
        project.check_header_edit();
    }
}

#[test]
fn meson_builds_lz4() {
    let project = Project::lz4();
    let mut meson = project.command("meson setup out build/meson -Dprograms=true -Dossfuzz=false --cross-file");
    meson.arg(repository("examples/toolchains/mcc.ini")).succeeds();
    project.command("ninja -C out").succeeds();
    project.check_lz4("out/meson/programs/lz4");
    project.check_header_edit();
}

#[test]
fn autoconf_and_libtool_build_expat() {
    let project = Project::new("expat-sys", "expat");
    // As in any distribution's build: its own copy is older than AArch64.
    project.command("cp /usr/share/misc/config.sub conftools").succeeds();
    let mut configure = project.command("sh configure --host=aarch64-linux-gnu");
    // It calls `close` undeclared, which GCC 14 too takes only with this option.
    let report = configure.arg(format!("CC=mcc {WITH_SYSROOT} -fpermissive")).succeeds();
    assert_contains(
        &report,
        &["whether to build shared libraries... yes", "aarch64-linux-gnu-ld", "for memmove... yes"],
    );
    project.command("make -j4 default tests/runtests").succeeds();
    let mut tests = project.0.run("-E LD_LIBRARY_PATH=.libs tests/.libs/runtests");
    assert_contains(&tests.succeeds(), &["100%", "Failed: 0"]);
}

#[test]
fn a_second_build_under_ccache_is_all_hits() {
    for compiler in ["ccache mcc".to_owned(), format!("ccache mcc {WITH_SYSROOT}")] {
        let project = Project::bzip2();
        let cache = project.0.path("cache");
        let build = || {
            project.command("ccache --zero-stats").env("CCACHE_DIR", &cache).succeeds();
            project.make("--always-make libbz2.a", &compiler).env("CCACHE_DIR", &cache).succeeds();
            (project.command("ccache --print-stats").env("CCACHE_DIR", &cache).succeeds(), project.0.read("bzlib.o"))
        };
        // ccache does not trust files that are as new as the compilation.
        project.command("find . -name *.[ch] -exec touch -d yesterday {} +").succeeds();
        let (first, second) = (build(), build());
        assert_contains(&first.0, &["\ncache_miss\t7\n"]);
        assert_contains(&second.0, &["\ncache_miss\t0\n", "\ndirect_cache_hit\t7\n"]);
        assert!(first.1 == second.1);
    }
}

/// A distcc server on the loopback interface, which stops with the test.
struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        // SIGTERM, unlike `Child::kill`, lets it stop its workers.
        _ = process::Command::new("sh").arg("-c").arg(format!("kill {}", self.0.id())).status();
        _ = self.0.wait();
    }
}

#[test]
fn distcc_compiles_on_a_server() {
    let project = Project::bzip2();
    // Started by root, distccd becomes a user who may not be able to reach the build directory.
    let server_side = Sandbox::default();
    std::fs::copy(mcc_path(), server_side.path("mcc")).unwrap();
    server_side.command("chmod a+rwx .").succeeds();
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    server_side.write("commands", format!("{}\n", server_side.path("mcc").display()));
    let options = "--daemon --no-detach --jobs 2 --listen 127.0.0.1 --allow 127.0.0.1 --log-stderr";
    let mut distccd = process::Command::new("distccd");
    distccd.args(options.split(' ')).arg(format!("--port={port}")).stderr(Stdio::null());
    distccd.env("TMPDIR", server_side.path("")).env("DISTCC_CMDLIST", server_side.path("commands"));
    let mut server = Server(distccd.spawn().expect("distccd is installed"));
    while TcpStream::connect(("127.0.0.1", port)).is_err() {
        assert!(server.0.try_wait().unwrap().is_none(), "distccd has stopped");
        thread::sleep(Duration::from_millis(20));
    }

    let mut make = project.make("bzip2", &format!("distcc mcc {WITH_SYSROOT}"));
    make.env("DISTCC_HOSTS", format!("127.0.0.1:{port}")).env("DISTCC_DIR", project.0.path(""));
    let (_, log) = make.env("DISTCC_FALLBACK", "0").env("DISTCC_VERBOSE", "1").exits(0);
    assert_contains(&log, &[&format!("compile bzlib.c on 127.0.0.1:{port} completed ok")]);
    project.check_bzip2("bzip2");
}
