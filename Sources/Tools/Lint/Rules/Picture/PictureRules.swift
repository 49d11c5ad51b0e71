/// The rules about what a viewer sees.
package let pictureRules: [any Rule] = []
