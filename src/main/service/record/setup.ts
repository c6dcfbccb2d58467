/** What a front end needs before there is a recording. None of it loads the store. */
export { commandText, splitCommand, visible } from '../../llvm/command'
export { readCompileCommands } from '../../llvm/compile-commands'
export { addTool, removeTool } from '../../llvm/settings'
