@echo off
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\irscope.exe" "%~dp0..\resources\app\bin\irscope.cjs" %*
