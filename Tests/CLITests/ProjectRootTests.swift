import Testing

/// What a scene may read when nobody has named a root.
@Suite struct ProjectRootTests {
  private let space: Workspace

  init() throws {
    space = try Workspace(scene: "")
    try space.files.write("private/rows.csv", "name\nhidden words\n")
    try space.files.write("private/a.h", "hidden words")
    try space.files.write("repo/film/a.metal", "#include \"../../private/a.h\"")
    try scene("../../private/rows.csv")
  }

  private func scene(_ file: String) throws {
    try space.files.write(
      "repo/film/a.yaml", "canvas: {width: 8, height: 8}\nparams: {rows: {file: \(file)}}\nbody: {text: '${rows}'}")
  }

  @Test(arguments: [
    "render repo/film/a.yaml -o null", "lint repo/film/a.yaml", "lint repo", "inspect repo/film/a.yaml",
    "sheet repo/film/a.yaml", "farm repo/film/a.yaml -o a.mp4 --shards 2 --dry-run", "shaders repo/film",
    "lint repo/film/a.metal",
  ])
  func everyCommandKeepsToTheScenesFolder(command: String) throws {
    let outcome = try space.run("flipbook \(command) 2>&1")
    #expect(outcome.status == 1 && outcome.text.contains("`--root`") && !outcome.text.contains("hidden"))
    #expect(try !space.run("flipbook \(command) --root / 2>&1").text.contains("outside the root"))
  }

  @Test(arguments: ["mkdir repo/.git && touch repo/.git/HEAD", "echo 'gitdir: elsewhere' >repo/.git"])
  func aWorkTreeIsOneProject(making: String) throws {
    try scene("../rows.csv")
    try space.succeed("cp private/rows.csv repo && ! flipbook inspect repo/film/a.yaml")
    try space.succeed(making + " && cd repo/film && flipbook inspect a.yaml")
    try scene("../../private/rows.csv")
    try space.succeed("! flipbook inspect repo/film/a.yaml")
  }

  @Test func whatTheUserNamesMayBeAnywhereButNotWhatACellNames() throws {
    let set = "flipbook inspect repo/film/a.yaml --set rows=$PWD/private/rows.csv"
    try space.succeed("\(set) && ! \(set) --root repo && \(set) --root repo --allow $PWD/private/rows.csv")
    try space.files.write("batch.csv", "rows\n../../private/rows.csv\n")
    let errors = try space.succeed("! flipbook render repo/film/a.yaml --data batch.csv -o null").errors
    #expect(errors.contains("outside the root"))
  }

  @Test func aLinkInAFolderThatIsLintedLeadsNowhere() throws {
    let outcome = try space.run("ln -s ../private/a.h repo/b.yaml; flipbook lint repo")
    #expect(outcome.text.contains("`repo/b.yaml`: it leads outside") && !outcome.text.contains("hidden"))
  }

  @Test func aSystemFontMayBeNamedByItsPath() throws {
    let font = try space.succeed("fc-match -f '%{file}' Quicksand").text
    try space.write("{text: a}", "fonts: ['\(font)']")
    try space.succeed("flipbook inspect scene.yaml")
    try space.write("{image: '/usr/share/fonts/../../..\(space.files.path("../a.png"))'}")
    #expect(try space.run("flipbook inspect scene.yaml").errors.contains("outside the root"))
  }

  @Test func aFarmsJobsGetItsRoot() throws {
    let file = space.files.path("private/rows.csv")
    let plan = try space.succeed("flipbook farm repo/film/a.yaml -o a.mp4 --shards 2 --set rows=\(file) --dry-run").text
    #expect(plan.contains(/--root=\S+repo.film\s/) && plan.contains("--allow=" + file))
  }
}
