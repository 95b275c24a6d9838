//! Shows frames through wgpu: one texture, drawn in the [`Viewport`] that the mouse is mapped through.
//!
//! The pixels crate does the same job, but keeps its surface to itself and retries for ever if that is stale. On X11 a
//! resize can come between any check of the window's size and the render, so no caller can avoid that hang.

use std::path::Path;
use std::sync::Arc;

use wgpu::CurrentSurfaceTexture;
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

@fragment fn colour(at: Corner) -> @location(0) vec4f {
    return vec4f(textureSample(picture, filtering, at.place).rgb, 1.0);
}";

/// A window's GPU surface.
pub struct Gpu {
    surface: wgpu::Surface<'static>,
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface has to be configured before it is next used.
    is_stale: bool,
    is_emulated: bool,
    picture: Option<Picture>,
}

/// The texture that frames are copied to, with its filter.
struct Picture {
    size: Size,
    smooth: bool,
    texture: wgpu::Texture,
    binding: wgpu::BindGroup,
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
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle().with_env());
        let surface = instance.create_surface(window.clone()).map_err(|error| error.to_string())?;
        let wanted = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&wanted)).map_err(|error| error.to_string())?;
        let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).map_err(|error| error.to_string())?;

        let mut config = surface.get_default_config(&adapter, 1, 1).ok_or("the adapter cannot draw in this window")?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let formats = surface.get_capabilities(&adapter).formats;
        config.format = formats.into_iter().find(|format| format.is_srgb()).unwrap_or(config.format);
        let pipeline = pipeline(&device, config.format);
        let is_emulated = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        Ok(Gpu { surface, device, queue, pipeline, config, is_stale: true, is_emulated, picture: None })
    }

    /// Whether the adapter that was opened is a CPU pretending.
    pub fn is_emulated(&self) -> bool {
        self.is_emulated
    }

    /// Shows `frame`, which was laid out for a window of `size`, and says whether it could.
    ///
    /// It cannot if the window has changed size since. The next frame is laid out anew, so nothing is retried here.
    pub fn present(&mut self, window: &Window, size: Size, frame: &Frame) -> Result<bool, String> {
        let Viewport { x, y, width, height, source, smooth } = frame.viewport;
        let limit = self.device.limits().max_texture_dimension_2d;
        if size.0.max(size.1).max(source.0).max(source.1) > limit {
            return Err(format!("this GPU takes at most {limit} pixels a side; try --renderer cpu"));
        }
        if std::mem::take(&mut self.is_stale) || (self.config.width, self.config.height) != size {
            (self.config.width, self.config.height) = size;
            self.surface.configure(&self.device, &self.config);
        }
        let current = self.surface.get_current_texture();
        self.is_stale = !matches!(current, CurrentSurfaceTexture::Success(_));
        let target = match current {
            CurrentSurfaceTexture::Success(target) | CurrentSurfaceTexture::Suboptimal(target) => target,
            CurrentSurfaceTexture::Validation => return Err("the GPU refused the window; try --renderer cpu".into()),
            _ => return Ok(false),
        };

        let kept = self.picture.take().filter(|picture| (picture.size, picture.smooth) == (source, smooth));
        let picture = kept.unwrap_or_else(|| self.new_picture(source, smooth));
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * source.0), rows_per_image: None };
        let bytes = bytemuck::cast_slice(frame.picture.pixels());
        self.queue.write_texture(picture.texture.as_image_copy(), bytes, layout, picture.texture.size());

        let view = &target.texture.create_view(&Default::default());
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
        let color_attachments =
            &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })];
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass =
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &picture.binding, &[]);
        pass.set_viewport(x as f32, y as f32, width as f32, height as f32, 0.0, 1.0);
        pass.draw(0..3, 0..1);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        window.pre_present_notify();
        target.present();
        self.picture = Some(picture);
        Ok(true)
    }

    fn new_picture(&self, size: Size, smooth: bool) -> Picture {
        // This is the byte order of 0xAARRGGBB, so frames are copied as they are. It is decoded only if the surface encodes.
        let format = wgpu::TextureFormat::Bgra8Unorm;
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size.0, height: size.1, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: if self.config.format.is_srgb() { format.add_srgb_suffix() } else { format },
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let filter = if smooth { wgpu::FilterMode::Linear } else { wgpu::FilterMode::Nearest };
        let sampler = wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, ..Default::default() };
        let (view, sampler) = (texture.create_view(&Default::default()), self.device.create_sampler(&sampler));
        let binding = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
            ],
        });
        Picture { size, smooth, texture, binding }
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
