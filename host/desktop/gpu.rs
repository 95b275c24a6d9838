//! Shows frames through pixels and wgpu.
//!
//! pixels owns the device, the surface and the texture. The last pass is our own, so that the picture lands in
//! exactly the [`Viewport`](crate::shell::viewport::Viewport) that the mouse is mapped through.

use std::path::Path;
use std::sync::Arc;

use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use winit::window::Window;

use crate::shell::Frame;
use crate::shell::viewport::Size;

const SHADER: &str = "
struct Corner { @builtin(position) position: vec4f, @location(0) place: vec2f }
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

// One triangle that covers the viewport.
@vertex fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let place = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4f(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, 0.0, 1.0), place);
}

@fragment fn colour(at: Corner) -> @location(0) vec4f {
    return vec4f(textureSample(picture, filtering, at.place).rgb, 1.0);
}";

/// A window's GPU surface.
pub struct Gpu {
    pixels: Pixels<'static>,
    pipeline: wgpu::RenderPipeline,
    surface_size: Size,
    /// The texture and filter that were last used, for a picture of this size and smoothness.
    binding: Option<(Size, bool, wgpu::BindGroup)>,
}

/// Whether there is an adapter that is not a CPU pretending, which costs forty times what softbuffer does.
pub fn is_present() -> bool {
    // Asking loads every driver, LLVM included, which is slow and large. On Linux a GPU needs one of these to be used.
    let device_files = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
    if cfg!(target_os = "linux") && !device_files.iter().any(|path| Path::new(path).exists()) {
        return false;
    }
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle().with_env());
    let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.iter().any(|adapter| adapter.get_info().device_type != wgpu::DeviceType::Cpu)
}

impl Gpu {
    /// Opens the best adapter for `window`.
    pub fn new(window: &Arc<Window>) -> Result<Gpu, String> {
        let size = window.inner_size();
        let surface_size = (size.width.max(1), size.height.max(1));
        let surface = SurfaceTexture::new(surface_size.0, surface_size.1, window.clone());
        // This is the byte order of 0xAARRGGBB, so frames are copied as they are.
        let builder = PixelsBuilder::new(1, 1, surface).texture_format(wgpu::TextureFormat::Bgra8UnormSrgb);
        let pixels = builder.build().map_err(|error| error.to_string())?;
        let pipeline = pipeline(pixels.device(), pixels.render_texture_format());
        Ok(Gpu { pixels, pipeline, surface_size, binding: None })
    }

    /// Whether the adapter that was opened is a CPU pretending.
    pub fn is_emulated(&self) -> bool {
        self.pixels.adapter().get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Shows `frame`, which was laid out for a window of `size`.
    pub fn present(&mut self, window: &Window, size: Size, frame: &Frame) -> Result<(), String> {
        let viewport = frame.viewport;
        // pixels retries for ever on a surface of the wrong size, and Resized events can lag behind the window.
        if self.surface_size != size {
            self.pixels.resize_surface(size.0, size.1).map_err(|error| error.to_string())?;
            self.surface_size = size;
        }
        let binding = match self.binding.take() {
            Some((source, smooth, binding)) if (source, smooth) == (viewport.source, viewport.smooth) => binding,
            _ => self.bind(viewport.source, viewport.smooth)?,
        };
        self.pixels.frame_mut().copy_from_slice(bytemuck::cast_slice(frame.picture.pixels()));
        window.pre_present_notify();
        let rendered = self.pixels.render_with(|encoder, view, _| {
            let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
            let target = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(target)],
                ..Default::default()
            });
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &binding, &[]);
            pass.set_viewport(
                viewport.x as f32,
                viewport.y as f32,
                viewport.width as f32,
                viewport.height as f32,
                0.0,
                1.0,
            );
            pass.draw(0..3, 0..1);
            Ok(())
        });
        self.binding = Some((viewport.source, viewport.smooth, binding));
        rendered.map_err(|error| error.to_string())
    }

    fn bind(&mut self, source: Size, smooth: bool) -> Result<wgpu::BindGroup, String> {
        self.pixels.resize_buffer(source.0, source.1).map_err(|error| error.to_string())?;
        let device = self.pixels.device();
        let filter = if smooth { wgpu::FilterMode::Linear } else { wgpu::FilterMode::Nearest };
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: filter,
            min_filter: filter,
            ..Default::default()
        });
        let view = self.pixels.texture().create_view(&Default::default());
        Ok(device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
            ],
        }))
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
        multiview_mask: None,
        cache: None,
    })
}
