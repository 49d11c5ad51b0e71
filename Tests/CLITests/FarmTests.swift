import FlipbookCore
import Testing

/// Runs a job's tasks before it answers, unless there is a file `hold`. A file `lose-TASK` loses that task's
/// first try.
private let sbatch: String = """
  #!/bin/bash
  cd "$(dirname "$0")"; state=$PWD; echo "${*//$'\\n'/ }" >>submitted; id=$(wc -l <submitted); tasks=0
  [[ $* == *=nowhere* ]] && { echo 'sbatch: error: invalid partition specified' >&2; exit 1; }
  while [[ $1 == -* ]]; do
    case $1 in
      --array=*) tasks=$(for run in $(tr , ' ' <<<"${1#*=}"); do seq "${run%-*}" "${run#*-}"; done) ;;
      --dependency=*) grep -qE "^($(tr : '|' <<<"${1#*:}"))_[0-9]* [^C]" "$state/queue" && tasks= ;;
    esac
    shift
  done
  for task in $tasks; do
    if [[ -f $state/hold ]]; then ending='PENDING Resources'
    elif rm "$state/lose-$task" 2>/dev/null; then ending='NODE_FAIL None'
    elif SLURM_ARRAY_TASK_ID=$task sh "$@" >/dev/null; then ending='COMPLETED None'
    else ending='FAILED NonZeroExitCode'; fi
    echo "$id$([[ $task == 0 ]] || echo "_$task") $ending" >>"$state/queue"
  done
  echo "$id"
  """

private func cluster(squeue: String = #"cat "$(dirname "$0")/queue""#, scene: String = slidingScene) throws -> Workspace
{
  let space = try Workspace(scene: scene)
  try space.files.write("bin/sbatch", sbatch, permissions: 0o755)
  try space.files.write("bin/squeue", "#!/bin/sh\n" + squeue, permissions: 0o755)
  try space.files.write("bin/scancel", "#!/bin/sh\necho \"$*\" >>\"$(dirname \"$0\")/cancelled\"", permissions: 0o755)
  return space
}

private let farm: String = "PATH=$PWD/bin:$PATH flipbook farm scene.yaml"

@Suite struct FarmTests {
  @Test func pathsAndTextStayText() throws {
    let space = try cluster(
      scene: "canvas: {width: 64, height: 32, duration: 3f}\nparams: {a: x}\nbody: {text: '${a}'}")
    let text = "'\"$(touch ran)`touch ran` %j\\\n#SBATCH x".shellQuoted
    try space.succeed(
      """
      set -e; PATH=$PWD/bin:$PATH; mkdir \(text); cd \(text)
      flipbook farm ../scene.yaml -o -\(text)/a.apng --set a=\(text) --scale 2 --shards 5 -j 2 -p gpu --sbatch --time=5
      flipbook render ../scene.yaml -o b.apng --set a=\(text) --scale 2; cmp ./-\(text)/a.apng b.apng
      [ "$(ls -A ./-\(text))" = a.apng ] && [ -z "$(find .. -name ran)" ]
      """)
    let submitted = try space.files.text("bin/submitted").split(separator: "\n")
    #expect(submitted.count == 2 && submitted.allSatisfy { $0.contains("--cpus-per-task=2 --partition=gpu --time=5") })
    #expect(submitted[0].contains("--array=1-2,4 ") && submitted[1].contains("--dependency=afterok:1 "))
  }

  @Test func aBatchWhoseRowsChangeMidwayFails() throws {
    let space = try cluster(squeue: #"echo teal >>rows.csv; cat "$(dirname "$0")/queue""#)
    try space.files.write("rows.csv", "tint\nred\nblue\n")
    let errors = try space.succeed("! \(farm) --data rows.csv -o 'out/{tint}.apng' --shards 2").errors
    #expect(errors.contains("`rows.csv` changed while the farm ran"))
  }

  @Test func onlyTheLostShardIsTriedAgain() throws {
    let space = try cluster()
    let errors = try space.succeed("touch bin/lose-2; \(farm) -o a.mp4 --shards 3").errors
    #expect(errors.contains("shard 2/3 ended as NODE_FAIL") && errors.ranges(of: "[transparency-lost]").count == 1)
    let submitted = try space.files.text("bin/submitted").split(separator: "\n")
    try #require(submitted.count == 4)
    #expect(submitted[2].contains("--array=2 ") && submitted[2].hasSuffix("--resume"))
    #expect(try space.files.text("bin/cancelled") == "--quiet 2\n")
    #expect(try space.files.names() == ["a.mp4", "bin", "scene.yaml"])
  }

  @Test func jobsThatSlurmHasForgottenAreJudgedByWhatTheyLeft() throws {
    let space = try cluster(
      squeue: """
        if mkdir "$(dirname "$0")/asked"; then echo 'Socket timed out' >&2; else echo 'Invalid job id specified' >&2; fi
        exit 1
        """)
    try space.files.write("rows.csv", "tint\nred\nblue\nteal")
    let errors = try space.succeed("touch bin/lose-1; \(farm) --data rows.csv -o 'out/{tint}.mov' --shards 2").errors
    #expect(errors.contains("Socket timed out") && errors.contains("shard 1/2 left the queue unfinished"))
    #expect(try space.files.names(in: "out") == [".flipbook", "blue.mov", "red.mov", "teal.mov"])
  }

  @Test func aShardThatKeepsFailingShowsItsLog() throws {
    let space = try cluster()
    let outcome = try space.run("\(farm) -o a.mov --shards 1 --retries 1 --ffmpeg '-c:v nonsense'")
    #expect(
      outcome.status == 1 && outcome.errors.contains("nonsense") && outcome.errors.contains("gave up on shard 1/1"))
    #expect(try space.files.text("bin/submitted").ranges(of: "--array").count == 2)
    try space.succeed("grep -q nonsense .flipbook-farm-*/1.log")
  }

  @Test func aMergeThatRefusesItsShardsIsNotTriedAgain() throws {
    let space = try cluster()
    try space.succeed(#"sed -i '2i [[ $* == *merge.sh ]] && echo >>a.apng.shards/1-of-2.pngs' bin/sbatch"#)
    let outcome = try space.run("\(farm) -o a.apng --shards 2")
    #expect(outcome.status == 1 && outcome.errors.contains("gave up on the merge"), "\(outcome.errors)")
    #expect(try space.files.text("bin/submitted").ranges(of: "merge.sh").count == 1)
  }

  @Test func theRootIsPassedOn() throws {
    #expect(try cluster().succeed("\(farm) -o a.mp4 --shards 2 --root . --dry-run").text.contains(" --root=. "))
  }

  @Test func anInterruptCancelsBothJobs() throws {
    let space = try cluster(squeue: #"kill -INT $PPID; cat "$(dirname "$0")/queue""#)
    #expect(try space.run("touch bin/hold; \(farm) -o out/a.mp4 --shards 2").status == 130)
    #expect(Set(try space.files.text("bin/cancelled").split(whereSeparator: \.isWhitespace)) == ["--quiet", "1", "2"])
    #expect(try space.files.names() == ["bin", "scene.yaml"])
  }

  @Test(arguments: [
    ("-o a.mp4 --dry-run", 0, "--array=1-2"), ("-o a.mp4 --set late=0.35", 1, "scene.yaml:"),
    ("-o null", 2, "cannot write"),
    ("-o a.png", 2, "one frame"), ("-o a.mp4 --sbatch --wait", 2, "--wait"), ("-o a/ --frames 0..99", 2, "not all in"),
  ])
  func nothingIsSubmittedAfter(arguments: String, status: Int, text: String) throws {
    let space = try cluster(
      scene: slidingScene.replacing("tint: orange", with: "tint: orange, late: 9")
        .replacing("time * 60 - 12", with: "sqrt(late - time)"))
    let outcome = try space.run("\(farm) --shards 2 \(arguments)")
    #expect(Int(outcome.status) == status && (outcome.text + outcome.errors).contains(text), "\(outcome.errors)")
    #expect(try space.files.names() == ["bin", "scene.yaml"] && space.files.names(in: "bin").count == 3)
  }

  @Test func whatSbatchRefusesIsShown() throws {
    let space = try cluster()
    let outcome = try space.run("\(farm) -o a.mp4 --shards 2 -p nowhere")
    #expect(try outcome.status == 1 && outcome.errors.contains("invalid partition") && space.files.names().count == 2)
  }
}

@Test func moreShardsThanAnArrayHoldsGoInSeveral() throws {
  let space = try cluster(scene: "canvas: {width: 8, height: 8, duration: 5f}\nbody: {color: red}")
  try space.files.write("bin/scontrol", "#!/bin/sh\necho 'MaxArraySize            = 3'", permissions: 0o755)
  try space.succeed("touch bin/lose-2; \(farm) -o out --shards 5")
  let submitted = try space.files.text("bin/submitted")
  #expect(
    submitted.matches(of: /--array=(\S+) \S+ (\d+)/).map { "\($0.1)+\($0.2)" } == ["1-2+0", "1-2+2", "1+4", "2+0"])
  #expect(try submitted.contains("afterok:1:2:3 ") && space.files.names(in: "out").count { $0.hasSuffix(".png") } == 5)
}
