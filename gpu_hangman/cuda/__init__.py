"""The CuPy back end and its kernels."""
