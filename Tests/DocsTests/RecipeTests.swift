import Foundation
import Testing

struct RecipeTests {
  @Test func eachRecipeDrawsItsPicture() throws {
    let (scenes, page) = (try ExampleScenes(), Page(path: "Docs/recipes.md"))
    let recipes = try page.text.matches(of: /(?s)```yaml\n(.*?)```\n\n!\[[^\]]*\]\((recipes\/[a-z]+)\.png\)/)
    #expect(try recipes.count == page.blocks.count { $0.language == "yaml" } && recipes.count > 20)
    for recipe in recipes {
      let stage = try Stage(source: String(recipe.1), path: scenes.folder.path("scene.yaml"))
      try expectGolden(stage.frame(at: 1.5), named: String(recipe.2), in: page.url.deletingLastPathComponent())
    }
  }
}
