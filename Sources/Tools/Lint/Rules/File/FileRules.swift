/// The rules about what the text of a scene shows.
package let fileRules: [any Rule] = []
