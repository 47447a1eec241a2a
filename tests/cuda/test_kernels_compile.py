"""NVRTC needs no GPU, so the real compiler sees the kernels on every machine."""

import re

import pytest

from gpu_hangman.cuda.module import COMPILE_OPTIONS, kernel_source

CUPY_ADDS = ["-ftz=true", "--device-as-default-execution-space"]


@pytest.fixture(scope="module")
def nvrtc(lacking):
    try:
        from cuda.bindings import nvrtc

        nvrtc.nvrtcVersion()
    except (ImportError, RuntimeError) as error:
        lacking(f"NVRTC is not installed: {error}")
    return nvrtc


@pytest.mark.parametrize("architecture", ["sm_75", "sm_86", "sm_90", "sm_120"])
def test_kernels_compile_cleanly_and_nothing_spills(nvrtc, architecture):
    options = [*COMPILE_OPTIONS, *CUPY_ADDS, f"-arch={architecture}", "--ptxas-options=-v"]
    _, program = nvrtc.nvrtcCreateProgram(kernel_source().encode(), b"kernels.cu", 0, [], [])
    (status,) = nvrtc.nvrtcCompileProgram(program, len(options), [o.encode() for o in options])
    log = bytearray(nvrtc.nvrtcGetProgramLogSize(program)[1])
    nvrtc.nvrtcGetProgramLog(program, log)
    log = log.decode()

    assert status == nvrtc.nvrtcResult.NVRTC_SUCCESS, log
    assert "warning" not in log, log
    assert set(re.findall(r"entry function '(\w+)'", log)) == set(
        re.findall(r"(?m)^(?:KERNEL\w*|extern .* void) (\w+)\(", kernel_source())
    )
    assert set(re.findall(r"(\d+) bytes (?:stack frame|spill)", log)) == {"0"}, log
