import { testBackend } from './three/webgpu/suite.js';

testBackend('fallback');
