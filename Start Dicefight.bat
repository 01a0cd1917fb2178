@echo off
rem Double-click this file to start Dicefight on Windows.
setlocal
title Dicefight
pushd "%~dp0"
if not exist run.py goto still_zipped

set PYTHON=
call :try py -3
call :try python
call :try python3
rem The installer leaves Python off the PATH unless a box is ticked.
call :look_in "%LOCALAPPDATA%\Programs\Python"
call :look_in "%ProgramFiles%"
if not defined PYTHON goto no_python

echo Starting Dicefight. Your browser will open when it is ready.
call %PYTHON% run.py serve --open %*
if "%errorlevel%"=="0" exit /b 0
echo.
echo Dicefight has stopped. The reason is above.
goto stay_open

:look_in
if not exist %1 exit /b
pushd %1
for /d %%F in (Python3*) do call :try "%%~fF\python.exe"
popd
exit /b

:try
if defined PYTHON exit /b
rem Windows has a python.exe that only advertises the Store, so each one is asked for its version.
call %* -c "import sys; sys.exit(min(sys.version_info[:2], (3, 11)) != (3, 11))" <nul >nul 2>nul
if "%errorlevel%"=="0" set PYTHON=%*
exit /b

:still_zipped
echo This file needs the rest of the Dicefight folder beside it.
echo If you opened it inside a ZIP file, right-click the ZIP file and choose Extract All.
echo Then double-click Start Dicefight in the new folder.
goto stay_open

:no_python
echo Dicefight needs Python 3.11 or newer, which is free, and did not find it on this computer.
echo.
echo   1. Go to https://www.python.org/downloads/ and press the Download button.
echo   2. Open the file that you get, and install it with the choices that it suggests.
echo   3. Double-click Start Dicefight again.

:stay_open
echo.
pause
exit /b 1
