import FlipbookPlatform
import Testing

@testable import FlipbookCLI
@testable import FlipbookTerminal

private func words(of line: Substring) throws -> [String] {
  let command = line.split(separator: /\s[#>]/, maxSplits: 1)[0]
  return Array(try #require(OptionType<[String]>.words.parse(String(command))).dropFirst())
}

@Test(arguments: Page.all) func theManualsCommandsAreUnderstood(page: Page) throws {
  for block in try page.blocks where ["sh", "console"].contains(block.language) {
    for line in block.code.split(separator: "\n").map({ $0.trimmingPrefix("$ ") }) where line.hasPrefix("flipbook ") {
      let words = try words(of: line)
      #expect(throws: Never.self, "\(line)") {
        _ = try FlipbookCommand.program.parse(words, helpOn: TextPage(for: .standardOutput))
      }
    }
  }
}

@Test func theTutorialsMistakeAndBatchGoAsItSays() throws {
  let (blocks, folder) = (try Page(path: "Docs/tutorial.md").blocks, try Workspace(scene: ""))
  for block in blocks {
    let name = block.fileName ?? ["yaml": "card.yaml", "csv": "runs.csv"][block.language]
    if let name { try folder.files.write(name, block.code) }
  }
  let lines = try #require(blocks.first { $0.language == "console" }).code.split(separator: "\n", maxSplits: 1)
  #expect(try folder.run(String(lines[0].trimmingPrefix("$ "))).text.hasPrefix(lines[1]))

  try folder.succeed(try #require(blocks.last).code.dropLast() + " --scale 0.25 --fps 2")
  #expect(try folder.files.names(in: "runs").filter { $0.hasSuffix(".mp4") }.count == 3)
}
