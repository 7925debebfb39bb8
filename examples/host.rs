//! A host with its own wgpu device and render pass draws a ported shader.
//!
//! ```sh
//! shaderport port examples/shaders/alpha_mask.shader -o out
//! cargo run --example host -- out/alpha_mask/effect.json examples/shaders/images host.png
//! ```

use std::error::Error;
use std::path::{Path, PathBuf};

use shaderport_runner::{Instance, Material, Mesh, Renderer, Shader, Target, Texture, View, image, wgpu};

const SIZE: u32 = 256;

/// All that is shaderport's: load, set values by their Unity names, and draw.
fn draw(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    target: &wgpu::Texture,
    effect: &Path,
    images: &Path,
) -> shaderport_runner::Result<()> {
    let mut renderer = Renderer::new(device, queue);
    let mut material = Material::new(&Shader::open(effect)?);
    material
        .set("_Color", &[1.0, 0.8, 0.6, 1.0])
        .set_texture("_MainTex", Texture::open(images.join("landscape.png"))?)
        .set_texture("_MaskTex", Texture::open(images.join("star.png"))?);
    let quad = Mesh::quad();
    let view = View::new(Target::new(target.format(), None), [SIZE, SIZE]);

    // From here on, once a frame.
    let mut encoder = device.create_command_encoder(&Default::default());
    let attachment = wgpu::RenderPassColorAttachment {
        view: &target.create_view(&Default::default()),
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store },
    };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    });
    renderer.draw(&mut pass, &view, &mut material, &quad, &[Instance::default()])?;
    drop(pass);
    queue.submit([encoder.finish()]);
    renderer.next_frame();
    Ok(())
}

/// Opens a device, draws, and saves the target as it lies in memory.
pub fn run(effect: &Path, images: &Path, picture: &Path) -> Result<(), Box<dyn Error>> {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let target = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIZE, height: SIZE, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    draw(&device, &queue, &target, effect, images)?;

    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let size = u64::from(4 * SIZE * SIZE);
    let buffer = device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE), ..Default::default() };
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        target.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        target.size(),
    );
    queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., drop);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(image::save_buffer(picture, &buffer.get_mapped_range(..)?, SIZE, SIZE, image::ColorType::Rgba8)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    match &std::env::args_os().skip(1).map(PathBuf::from).collect::<Vec<_>>()[..] {
        [effect, images, picture] => run(effect, images, picture),
        _ => Err("usage: host EFFECT.json IMAGE_FOLDER PICTURE.png".into()),
    }
}
