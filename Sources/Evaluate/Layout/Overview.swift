// Layout builds the view graph from templates for one state, and gives each view its rectangle by SwiftUI's rules.
//
// Nodes and placed views are immutable, and a view keeps its id for as long as it is the same view.
