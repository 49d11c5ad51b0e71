import Flipbook

// Draws every frame of a scene through the library, one after another.
let movie: Movie = try await Movie(.file(CommandLine.arguments[1]))
for number in 0..<movie.frameCount { _ = try await movie.frame(at: Double(number) / movie.frameRate) }
