//! Shows frames through the pixels crate.
//!
//! pixels owns the device, the surface and the texture. The last pass is our own, so that the picture lands in exactly
//! the [`Viewport`] that the mouse is mapped through, and is filtered as on the CPU.

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Arc;

use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use winit::window::Window;

use crate::shell::Frame;
use crate::shell::viewport::{Size, Viewport};

const SHADER: &str = "
struct Corner { @builtin(position) position: vec4f, @location(0) place: vec2f }
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

// One triangle that covers the viewport.
@vertex fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let place = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4f(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, 0.0, 1.0), place);
}

// The texture has a frame's bytes as they are, blue first. They are filtered as stored, and only then made linear for
// the sRGB surface that pixels always opens.
@fragment fn colour(at: Corner) -> @location(0) vec4f {
    let stored = textureSample(picture, filtering, at.place).bgr;
    return vec4f(select(pow((stored + 0.055) / 1.055, vec3f(2.4)), stored / 12.92, stored <= vec3f(0.04045)), 1.0);
}";

/// A window's GPU surface.
pub struct Gpu {
    pixels: Pixels<'static>,
    pipeline: wgpu::RenderPipeline,
    surface_size: Size,
    /// The texture and its filter, for a picture of this size and smoothness.
    binding: Option<(Size, bool, wgpu::BindGroup)>,
}

/// Whether there is an adapter that is not a CPU pretending, which costs forty times what softbuffer does.
pub fn is_present() -> bool {
    // Asking loads every driver, LLVM included, which is slow and large. On Linux a GPU needs one of these to be used.
    let device_files = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
    if cfg!(target_os = "linux") && !device_files.iter().any(|path| Path::new(path).exists()) {
        return false;
    }
    let instance = wgpu::Instance::new(&wgpu::InstanceDescriptor::from_env_or_default());
    let adapters = instance.enumerate_adapters(wgpu::Backends::all());
    adapters.iter().any(|adapter| adapter.get_info().device_type != wgpu::DeviceType::Cpu)
}

/// wgpu reports some of a driver's failures only by panicking.
fn catching<T>(work: impl FnOnce() -> Result<T, pixels::Error>) -> Result<T, String> {
    let outcome = panic::catch_unwind(AssertUnwindSafe(work)).map_err(|_| "the driver failed")?;
    outcome.map_err(|error| error.to_string())
}

impl Gpu {
    /// Opens the best adapter for `window`.
    pub fn new(window: &Arc<Window>) -> Result<Gpu, String> {
        let size = window.inner_size();
        let surface_size = (size.width.max(1), size.height.max(1));
        let builder = PixelsBuilder::new(1, 1, SurfaceTexture::new(surface_size.0, surface_size.1, window.clone()))
            .texture_format(wgpu::TextureFormat::Rgba8Unorm)
            // This never makes the game's thread wait for the display. Where it is missing, pixels takes vsync.
            .present_mode(wgpu::PresentMode::Mailbox);
        catching(|| {
            let pixels = builder.build()?;
            let pipeline = pipeline(pixels.device(), pixels.render_texture_format());
            Ok(Gpu { pixels, pipeline, surface_size, binding: None })
        })
    }

    /// Whether the adapter that was opened is a CPU pretending.
    pub fn is_emulated(&self) -> bool {
        self.pixels.adapter().get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Shows `frame`, which was laid out for a window of `size`, and says whether it could. After an error, the GPU is
    /// of no more use.
    ///
    /// It cannot if the window has changed size since. The next frame is laid out anew, so nothing is retried here.
    pub fn present(&mut self, window: &Window, size: Size, frame: &Frame) -> Result<bool, String> {
        catching(|| match self.render(window, size, frame) {
            Err(pixels::Error::Surface(wgpu::SurfaceError::Outdated | wgpu::SurfaceError::Timeout)) => Ok(false),
            outcome => outcome.map(|()| true),
        })
    }

    fn render(&mut self, window: &Window, size: Size, frame: &Frame) -> Result<(), pixels::Error> {
        let Viewport { x, y, width, height, source, smooth } = frame.viewport;
        if self.surface_size != size {
            self.pixels.resize_surface(size.0, size.1)?;
            self.surface_size = size;
        }
        let binding = match &self.binding {
            Some((old_source, old_smooth, binding)) if (*old_source, *old_smooth) == (source, smooth) => {
                binding.clone()
            }
            _ => self.bind(source, smooth)?,
        };
        self.pixels.frame_mut().copy_from_slice(bytemuck::cast_slice(frame.picture.pixels()));
        self.pixels.render_with(|encoder, view, _| {
            let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
            let color_attachments =
                &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })];
            let mut pass =
                encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() });
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &binding, &[]);
            pass.set_viewport(x as f32, y as f32, width as f32, height as f32, 0.0, 1.0);
            pass.draw(0..3, 0..1);
            window.pre_present_notify();
            Ok(())
        })
    }

    fn bind(&mut self, source: Size, smooth: bool) -> Result<wgpu::BindGroup, pixels::Error> {
        self.pixels.resize_buffer(source.0, source.1)?;
        let device = self.pixels.device();
        let filter = if smooth { wgpu::FilterMode::Linear } else { wgpu::FilterMode::Nearest };
        let sampler = wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, ..Default::default() };
        let (view, sampler) = (self.pixels.texture().create_view(&Default::default()), device.create_sampler(&sampler));
        let binding = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
            ],
        });
        self.binding = Some((source, smooth, binding.clone()));
        Ok(binding)
    }
}

fn pipeline(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl(SHADER.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers: &[] },
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        multiview: None,
        cache: None,
    })
}
