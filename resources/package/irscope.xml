<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-llvm">
    <comment>LLVM IR</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.ll"/>
  </mime-type>
  <mime-type type="application/x-llvm-bitcode">
    <comment>LLVM bitcode</comment>
    <glob pattern="*.bc"/>
    <magic><match type="big32" offset="0" value="0x4243c0de"/></magic>
  </mime-type>
  <mime-type type="application/x-irscope-recording">
    <comment>irscope recording</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="irscope"/>
    <glob pattern="*.irdb"/>
  </mime-type>
</mime-info>
