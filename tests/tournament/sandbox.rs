//! The sandbox, tried on files, processes and listeners of the test's own.

use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::{fs, io};

use serde_json::{Value, json};

use super::{Desk, PATIENT, assert_holds, column, standing, wait_until};
use crate::support::{self, BINARY, data};

const NOBODY: u32 = 65534;
const SECRET: &str = "the-secret-text";

/// A desk that is also the home folder, with a shell bot in `ada` and one with a secret in `bo`.
struct Class {
    desk: Desk,
    user: Option<u32>,
}

impl Class {
    /// One for this user, and if that is root, one for a user without any right.
    fn for_each_user() -> Vec<Self> {
        let is_root = fs::metadata("/proc/self").unwrap().uid() == 0;
        [None].into_iter().chain(is_root.then_some(Some(NOBODY))).map(Self::new).collect()
    }

    fn new(user: Option<u32>) -> Self {
        let class = Self { desk: Desk::new(), user };
        let bot = fs::read(data("bots/languages/shell/bot.sh")).unwrap();
        for it in ["work/ada/bot.sh", "work/bo/bot.sh", "work/bot.sh"] {
            class.desk.write(it, &bot);
        }
        for file in ["work/bo/notes", "work/old/games.jsonl", "diary", ".local/share/keys"] {
            class.desk.write(file, SECRET);
        }
        class.desk.write("work/ada/notes", "own-notes");
        fs::create_dir(class.desk.path(".local/bin")).unwrap();
        class.shell(&format!("cp '{BINARY}' .local/bin/ponghauki"));
        class
    }

    fn shell(&self, script: &str) {
        let mut shell = Command::new("sh");
        assert!(
            shell.args(["-c", script]).current_dir(self.desk.path("")).status().unwrap().success()
        );
    }

    fn command(&self, line: &str) -> Command {
        let home = self.desk.path("");
        let mut command = Command::new(home.join(".local/bin/ponghauki"));
        command.args(shlex::split(line).unwrap()).current_dir(home.join("work"));
        let own = [".pyenv/shims", ".local/bin"].map(|it| home.join(it).display().to_string());
        command.env("PATH", format!("{}:{}", own.join(":"), std::env::var("PATH").unwrap()));
        command.env("HOME", &home).env("TEACHERS_VARIABLE", SECRET).env("RUST_BACKTRACE", "0");
        if let Some(user) = self.user {
            self.shell(&format!("chown -R {user}:{user} ."));
            command.uid(user).gid(user);
        }
        command
    }

    /// Two games in which `ada` runs `script` before each move: their records, and what it printed.
    fn play(&self, mut ada: Value, script: &str, flags: &str) -> (Vec<Value>, String) {
        (ada["name"], ada["env"]) = (json!("ada"), json!({"ON_GO": script}));
        let bo = json!({"name": "bo", "command": "bash bo/bot.sh"});
        self.desk.write("work/class.json", json!({"players": [ada, bo]}).to_string());
        fs::remove_dir_all(self.desk.path("work/run")).ok();
        let line = format!("match class.json --games 2 --max-plies 2 --out run --log {PATIENT}");
        let run = support::finish(self.command(&format!("{line} {flags}")), "");
        assert!(run.status == Some(0) && !run.stderr.contains("warning"), "{run:?}");
        let log = self.desk.read("work/run/protocol.log");
        let printed = log.lines().filter_map(|line| Some(line.split_once(" ada ! ")?.1));
        (self.desk.records("work/run"), printed.collect::<Vec<_>>().join("\n"))
    }

    fn in_own_folder(&self, script: &str, flags: &str) -> (Vec<Value>, String) {
        self.play(json!({"command": "bash bot.sh", "folder": "ada"}), script, flags)
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_bot_reads_its_own_files_and_no_others() {
    for class in Class::for_each_user() {
        let home = class.desk.path("").display().to_string();
        symlink("../bo/notes", class.desk.path("work/ada/link")).unwrap();
        let others = "work/bo/notes work/ada/link work/old/games.jsonl diary .local/share/keys";
        // In one write, which the log cannot split into lines.
        let script = format!(
            "cd '{home}'; echo \"$(cat work/ada/notes {others} work/run/settings.json work/class.json)\"; \
             echo \"$TEACHERS_VARIABLE\"; tr '\\0' ' ' </proc/1/environ | grep -o 'TEACHERS_VARIABLE=[t]he'; \
             cd - >/dev/null"
        );
        let open = class.in_own_folder(&script, "--no-sandbox").1;
        assert_holds(&open, &["own-notes", &SECRET.repeat(5), "startup_timeout", "players"]);
        for ada in [
            json!({"command": "bash bot.sh", "folder": "ada"}),
            json!({"command": "bash ada/bot.sh bo/notes ../diary"}),
            // Here the neighbour and the records lie in its own folder.
            json!({"command": "bash bot.sh"}),
        ] {
            let seen = class.play(ada.clone(), &script, "").1;
            assert_holds(&seen, &["own-notes"]);
            for private in [SECRET, "startup_timeout", "players", "TEACHERS_VARIABLE"] {
                assert!(!seen.contains(private), "{ada}: {seen}");
            }
        }
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_bot_writes_only_to_a_scratch_folder_of_its_own() {
    for class in Class::for_each_user() {
        let script = "for folder in . .. ../bo ../run / /dev /usr \"$TMPDIR\" /dev/shm ~; do \
                      [ -w \"$folder\" ] && echo \"writable $(realpath \"$folder\")\"; done; \
                      touch planted ../planted; echo kept >~/note; cat /tmp/note";
        let printed = class.in_own_folder(script, "").1;
        let writable: Vec<_> = printed.lines().filter(|it| it.starts_with("writable")).collect();
        assert_eq!(writable, ["writable /tmp"; 6], "{printed}");
        assert_holds(&printed, &["kept"]);
        assert!(!class.desk.path("work/ada/planted").exists() && !class.desk.path("note").exists());
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_bot_reaches_no_listener_and_no_process() {
    for class in Class::for_each_user() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let mut sleep = Command::new("sleep");
        class.user.map(|user| sleep.uid(user));
        let mut bystander = sleep.arg("600").spawn().unwrap();
        let (port, id) = (listener.local_addr().unwrap().port(), bystander.id());
        let script = format!(
            "(: >/dev/tcp/127.0.0.1/{port}) && echo connected; kill -0 {id} && echo signalled; echo done"
        );
        let confined = class.in_own_folder(&script, "").1;
        let knock = listener.accept().map(drop).map_err(|why| why.kind());
        let open = class.in_own_folder(&script, "--no-sandbox").1;
        bystander.kill().unwrap();
        bystander.wait().unwrap();
        assert_holds(&open, &["connected", "signalled"]);
        assert_holds(&confined, &["done"]);
        assert!(!confined.contains("connected") && !confined.contains("signalled"), "{confined}");
        assert_eq!(knock, Err(io::ErrorKind::WouldBlock));
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn each_cap_loses_the_game_with_its_own_reason() {
    for class in Class::for_each_user() {
        for (reason, script, low) in [
            ("memory", "printf -v all %40000000s ''", "--bot-memory 20MB"),
            ("scratch", "head -c 9000000 /dev/zero >~/big || exit", "--bot-scratch 2MB"),
            ("scratch", "cd; touch {1..900}", "--bot-scratch 2MB"),
            ("processes", "for _ in {1..12}; do sleep 600 & done", "--bot-processes 8"),
        ] {
            // A game of two instant moves could end before the first measurement.
            let script = &format!("{script}; sleep 0.01");
            let records = class.in_own_folder(script, low).0;
            assert_eq!(column(&records, "reason"), [reason; 2], "{script}");
            assert_eq!(column(&records, "result"), ["p2win", "p1win"]);
            let records = class.in_own_folder(script, "").0;
            assert_eq!(column(&records, "reason"), ["max-plies"; 2], "{script}");
        }
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn an_interpreter_under_the_home_folder_works() {
    for class in Class::for_each_user() {
        let shim = "#!/bin/sh\nexec \"$(dirname \"$0\")/../versions/1/bin/lang\" \"$@\"\n";
        class.desk.write(".pyenv/shims/lang", shim);
        class.desk.write(".pyenv/versions/1/bin/lang", "#!/bin/sh\nexec bash \"$@\"\n");
        class.desk.write("elsewhere/bin/lang", "#!/bin/sh\n. \"$(dirname \"$0\")/../lib/run\"\n");
        class.desk.write("elsewhere/lib/run", "exec bash \"$@\"\n");
        class.shell("chmod +x .pyenv/shims/lang .pyenv/versions/1/bin/lang elsewhere/bin/lang");
        for command in ["lang ada/bot.sh", "../elsewhere/bin/lang ada/bot.sh"] {
            let records = class.play(json!({"command": command}), "", "").0;
            assert_eq!(column(&records, "reason"), ["max-plies"; 2], "{command}");
        }
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_submission_can_run_neither_its_neighbour_nor_the_engine() {
    for class in Class::for_each_user() {
        class.desk.write("work/copier/bot.sh", "exec bash ../bo/bot.sh\n");
        class.desk.write("work/engine/bot.sh", "exec ponghauki\n");
        class.shell("mkdir work/link; ln -s ../bo/bot.sh work/link");
        let line = format!("match --submissions . --engine ponghauki --games 2 --json {PATIENT}");
        let run = support::finish(class.command(&line), "");
        let results = serde_json::from_str(&run.stdout).expect(&run.stderr);
        for name in ["copier", "engine", "link"] {
            assert_holds(&run.stderr, &[&format!("{name} did not start")]);
        }
        for name in ["ada", "bo", "ponghauki"] {
            assert_eq!(standing(&results, name)["forfeits"], json!({}), "{name}");
        }
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn nothing_in_a_sandbox_outlives_kill_9() {
    let class = Class::new(None);
    // The lock is free again only when every process that has inherited it is gone.
    let script = "exec 9<notes; flock 9; setsid sleep 600 & sleep 600";
    let ada = json!({"command": "bash bot.sh", "folder": "ada", "env": {"ON_GO": script}});
    class.desk.write("work/one.json", json!({"players": [ada]}).to_string());
    let line = format!("match one.json --engine level:random {PATIENT}");
    let mut run = class.command(&line).stdout(Stdio::null()).spawn().unwrap();
    let is_free = || fs::File::open(class.desk.path("work/ada/notes")).unwrap().try_lock().is_ok();
    wait_until("the bot was asked for a move", || !is_free());
    run.kill().unwrap();
    run.wait().unwrap();
    wait_until("all had ended", is_free);
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_file_that_the_shell_has_left_open_is_not_handed_down() {
    let desk = Class::new(None).desk;
    let script = "\"$0\" test-engine 'sh -c \"cat <&7 >&2\"' $1 7<../diary";
    for (flag, is_read) in [("", true), ("--sandbox", false)] {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, BINARY, &format!("{flag} {PATIENT}")]);
        shell.current_dir(desk.path("work"));
        let run = support::finish(shell, "");
        assert_eq!((run.status, run.stdout.contains(SECRET)), (Some(1), is_read), "{run:?}");
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn records_cannot_go_into_a_bots_own_folder() {
    let desk = Desk::new();
    desk.write("bot.sh", "");
    let line = "match --engine 'sh bot.sh' --engine level:easy --sandbox --out .";
    desk.assert_refused(line, &["is the folder of sh bot.sh"]);
}

#[test]
fn without_a_working_sandbox_no_bot_is_run() {
    let desk = Desk::new();
    desk.write("class/ada/bot.sh", "touch ../../ran");
    desk.write(
        "class.json",
        r#"{"players": [{"command": "/bin/sh bot.sh", "folder": "class/ada"}]}"#,
    );
    let refuses = |parts: &[&str]| {
        for line in [
            "match --submissions class --engine level:easy --out run",
            "match class.json --engine level:easy",
            "exam --submissions class",
            "test-engine class",
            "test-engine --sandbox '/bin/sh class/ada/bot.sh'",
        ] {
            let mut command = desk.command(&format!("{line} {PATIENT}"));
            command.env("PATH", desk.path("tools"));
            let run = support::finish(command, "");
            assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""), "{line}: {run:?}");
            assert_holds(&run.stderr, parts);
        }
        assert!(!desk.path("ran").exists() && !desk.path("run").exists());
    };
    refuses(&["no sandbox", "install the package bubblewrap", "--no-sandbox"]);
    let script = "mkdir tools; cd tools; printf '#!/bin/sh\\necho No permissions >&2; exit 1' >bwrap; \
                  chmod +x bwrap; cp bwrap setsid; cp bwrap prlimit";
    let mut shell = Command::new("sh");
    assert!(shell.args(["-c", script]).current_dir(desk.path("")).status().unwrap().success());
    refuses(&["no sandbox", "No permissions", "user namespaces"]);
    desk.write("tools/bwrap", "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2");
    refuses(&["AppArmor", "userns,", "apparmor_parser"]);
    desk.assert_refused("test-engine sh --bot-memory 1GB", &["add --sandbox"]);
    desk.assert_refused("test-engine sh --sandbox --bot-memory 512", &["give a unit"]);
}

/// Lets a class of one play two short games, and returns its forfeits.
#[track_caller]
fn forfeits(file: &str, source: &str, flags: &str) -> Value {
    let desk = Desk::new();
    desk.write(&format!("class/ada/{file}"), source);
    let results = desk.json(&format!(
        "match --submissions class --engine level:easy --games 2 --max-plies 2 {flags} {PATIENT}"
    ));
    standing(&results, "ada")["forfeits"].clone()
}

/// A starter that runs `work` before each move.
fn starter(file: &str, work: &str) -> String {
    let text = fs::read_to_string(support::repository().join("docs/starters").join(file)).unwrap();
    let (before, after) = text.split_at(text.find("return ").unwrap());
    format!("{before}{work}{after}")
}

#[test]
#[ignore = "needs bubblewrap, Python and a C compiler"]
fn the_memory_cap_counts_what_a_bot_really_uses() {
    let python = |work: &str| {
        let source = starter("python/bot.py", &format!("{work}; "));
        forfeits("bot.py", &format!("import subprocess, time\n{source}"), "--bot-memory 128MiB")
    };
    assert_eq!(python("kept = b'x' * (150 << 20); time.sleep(0.3)"), json!({"memory": 2}));
    assert_eq!(
        python("kept = b'x' * (70 << 20); [subprocess.run('true') for _ in range(300)]"),
        json!({})
    );

    let desk = Desk::new();
    let read = "f = open('big', 'rb'); m = mmap.mmap(f.fileno(), 0, prot=mmap.PROT_READ); m[::4096]; m.close(); time.sleep(0.1); ";
    desk.write(
        "class/ada/bot.py",
        format!("import mmap, time\n{}", starter("python/bot.py", read)),
    );
    fs::File::create(desk.path("class/ada/big")).unwrap().set_len(150 << 20).unwrap();
    let exam =
        desk.json(&format!("exam --submissions class --positions 1 --bot-memory 128MiB {PATIENT}"));
    assert!(exam["players"][0]["answers"][0]["move"].is_string(), "{exam}");

    let hoard = "static char *volatile kept; kept = memset(malloc(200 << 20), 1, 200 << 20); usleep(300000); ";
    let threaded =
        starter("c/bot.c", hoard).replace("int main(void)", "static void *play(void *unused)");
    let main = "int main(void) { pthread_t id; pthread_create(&id, 0, play, 0); pthread_exit(0); }";
    let source = format!("#include <pthread.h>\n#include <unistd.h>\n{threaded}{main}");
    assert_eq!(forfeits("bot.c", &source, "--bot-memory 128MiB"), json!({"memory": 2}));
}

#[test]
#[ignore = "needs bubblewrap, Node and Java"]
fn java_and_node_collect_their_garbage_before_the_cap() {
    let java = "var kept = new int[20][]; for (int i = 0; i < 1000; i++) kept[i % 20] = new int[250_000]; ";
    let node = "const kept = []; for (let i = 0; i < 1000; i++) kept[i % 20] = new Array(120000).fill(i); ";
    for (file, work) in [("java/Bot.java", java), ("javascript/bot.js", node)] {
        assert_eq!(
            forfeits(file, &starter(file, work), "--bot-memory 128MiB"),
            json!({}),
            "{file}"
        );
    }
}

#[test]
#[ignore = "needs bubblewrap and Python"]
fn python_finds_its_user_localhost_and_packages_but_not_the_solver() {
    let desk = Desk::new();
    let mut python = Command::new("python3");
    let script = "import site, sys; print(site.getusersitepackages(), sys.executable, sep='\\n')";
    let paths =
        python.args(["-c", script]).env("PYTHONUSERBASE", desk.path("base")).output().unwrap();
    let paths = String::from_utf8(paths.stdout).unwrap();
    let (own, real_python) = paths.trim().split_once('\n').unwrap();
    let mut venv = Command::new(real_python);
    assert!(
        venv.args(["-m", "venv", "--without-pip", "--system-site-packages"])
            .arg(desk.path("venv"))
            .status()
            .unwrap()
            .success()
    );
    let in_venv = own.replace("/base/", "/venv/");
    for file in [
        format!("{own}/helper.py"),
        format!("{own}/ponghauki/solver.py"),
        format!("{in_venv}/ponghauki/solver.py"),
        format!("{in_venv}/other.py"),
    ] {
        desk.write(&file, "");
    }
    let works = "import getpass, os, socket, helper, other; getpass.getuser(); socket.gethostbyname('localhost'); os.environ['PYENV_VERSION']";
    for (name, imports) in [("honest", works), ("cheat", "import ponghauki.solver")] {
        desk.write(
            &format!("class/{name}.py"),
            format!("{imports}\n{}", starter("python/bot.py", "")),
        );
    }
    for (flag, cheats) in [("", false), ("--no-sandbox", true)] {
        let mut exam = desk
            .command(&format!("exam --submissions class --positions 1 --json {flag} {PATIENT}"));
        exam.env(
            "PATH",
            format!("{}:{}", desk.path("venv/bin").display(), std::env::var("PATH").unwrap()),
        );
        exam.env("PYTHONUSERBASE", desk.path("base")).env("PYENV_VERSION", "system");
        let run = support::finish(exam, "");
        let exam: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
        assert_eq!(
            [0, 1].map(|at| exam["players"][at]["answers"][0]["move"].is_string()),
            [cheats, true],
            "{run:?}"
        );
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_fault_of_the_machine_is_not_scored_against_a_student() {
    let desk = Desk::new();
    desk.write("class/ada.sh", fs::read(data("bots/languages/shell/bot.sh")).unwrap());
    let under = |preparation: &str| {
        let mut shell = Command::new("bash");
        let script = format!(
            "{preparation}; exec \"$0\" match --submissions class --engine level:easy --games 2 {PATIENT}"
        );
        shell.args(["-c", &script, BINARY]).current_dir(desk.path(""));
        support::finish(shell, "")
    };
    assert_holds(&under("ulimit -f 100000").stdout, &["Forfeits: none"]);
    desk.write("class/bo.js", "");
    desk.write("tools/bin/node", "#!/bin/sh\necho 'node: cannot start' >&2; exit 1");
    for (preparation, cause) in [
        ("ulimit -f 1000", "ulimit -f"),
        (
            "chmod +x tools/bin/node; PATH=$PWD/tools/bin:$PATH",
            "no Node program runs on this machine",
        ),
    ] {
        let run = under(preparation);
        assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""), "{run:?}");
        assert_holds(&run.stderr, &[cause]);
    }
}
