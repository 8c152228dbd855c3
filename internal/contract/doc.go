// Package contract has only tests. They hold the module to its promises: the
// exported API, what a game links, the direction of imports, and the code in the docs.
package contract
