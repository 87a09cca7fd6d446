import { testBackend } from '../browser/three/webgpu/suite.js';

// WebGPU in software.
testBackend('WebGPU', {
  gpuCompositing: true,
  args: [
    '--enable-unsafe-webgpu',
    '--use-webgpu-adapter=swiftshader',
    '--enable-features=Vulkan',
    '--use-vulkan=swiftshader',
  ],
});
