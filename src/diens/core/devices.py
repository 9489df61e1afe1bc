"""Choose the device and the precision. This imports torch."""

import logging

import torch

from diens.errors import InputError

logger = logging.getLogger(__name__)

REMEDY = (
    "Install a build of torch that suits the GPU and its driver (make install GPU=1, or GPU=cu126 "
    "for a V100 or a driver before 580), or use the CPU (--resources gpu=0, --device cpu)"
)


def named_device(name: str) -> torch.device:
    """`auto`, `cpu`, `cuda` or `cuda:N`."""
    gpus = [f"cuda:{index}" for index in range(torch.cuda.device_count())]
    present = ["cpu", *(["cuda", *gpus] if gpus else [])]
    if name not in ("auto", *present):
        raise InputError(f"there is no device '{name}'; torch sees {', '.join(present)}")
    if name == "cpu" or not gpus:
        return torch.device("cpu")
    device = torch.device("cuda" if name == "auto" else name)
    if not (fault := gpu_fault(device.index)):
        return device
    if name != "auto":
        raise InputError(f"{fault}. {REMEDY}")
    logger.warning("using the CPU, as %s", fault)
    return torch.device("cpu")


def gpu_fault(index: int | None) -> str:
    """Why this GPU cannot compute, if so. torch also counts those for which it has no kernels."""
    build = f"torch {torch.__version__} (CUDA {torch.version.cuda or 'not built in'})"
    if not torch.cuda.device_count():
        return f"{build} sees none"
    try:
        torch.ones(1, device="cuda" if index is None else f"cuda:{index}").add(1).item()
    except RuntimeError as error:
        return f"{build} cannot use the GPU: {str(error).strip().splitlines()[0].rstrip('.')}"
    return ""


def uses_bf16(precision: str, device: torch.device) -> bool:
    """`auto` takes bf16 only where the hardware has it: emulated, it is slower than fp32."""
    if precision != "auto":
        return precision == "bf16"
    if device.type == "cuda":
        # As torch's own test has it, which can only ask the current GPU.
        return bool(torch.version.hip or torch.cuda.get_device_properties(device).major >= 8)
    return bool(torch.cpu._is_amx_tile_supported() or torch.cpu._is_avx512_bf16_supported())
