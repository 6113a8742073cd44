#!/usr/bin/env python3
"""Trains a small network to tell from a picture where the camera stands.

Every picture is rendered as it is needed, and is used once. It needs PyTorch. With NVIDIA's GPU,
no picture leaves the device.
"""

import argparse
import time
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

import raypool as rp

SIDE = 64


def toy() -> rp.Scene:
    """Four pyramids, which look different from every side."""
    corners = [(-1, 0, -1), (1, 0, -1), (1, 0, 1), (-1, 0, 1), (0, 2, 0)]
    faces = [(1, 0, 4), (2, 1, 4), (3, 2, 4), (0, 3, 4), (0, 1, 2), (0, 2, 3)]
    pyramid = rp.Mesh(corners, faces)
    scene = rp.Scene()
    for x, z, scale, color in [
        (0.0, 0.0, 0.4, (0.7, 0.7, 0.7)),
        (0.6, 0.0, 0.2, (0.8, 0.1, 0.1)),
        (0.0, 0.6, 0.25, (0.1, 0.6, 0.1)),
        (-0.5, -0.4, 0.15, (0.1, 0.2, 0.8)),
    ]:
        place = rp.transform((x, -0.3, z), scale=scale)
        scene.add(pyramid, transform=place, material=rp.Material(base_color=color, roughness=0.4))
    return scene


def random_directions(rng: np.random.Generator, count: int) -> NDArray[np.float32]:
    """Unit vectors, from the horizon up to 60 degrees above it."""
    azimuth = rng.uniform(0, 2 * np.pi, count)
    height = rng.uniform(0, np.sin(np.pi / 3), count)
    across = np.sqrt(1 - height**2)
    directions = [across * np.sin(azimuth), height, across * np.cos(azimuth)]
    return np.stack(directions, axis=1).astype(np.float32)


def make_network() -> nn.Module:
    layers: list[nn.Module] = []
    for inputs, outputs in (3, 32), (32, 64), (64, 64), (64, 64):
        layers += [nn.Conv2d(inputs, outputs, 3, 2, 1), nn.BatchNorm2d(outputs), nn.ReLU()]
    features = 64 * (SIDE // 16) ** 2
    head = [nn.Flatten(), nn.Linear(features, 128), nn.ReLU(), nn.Linear(128, 3)]
    return nn.Sequential(*layers, *head)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", help="a .glb, .gltf or .obj file; by default, a toy")
    parser.add_argument("--steps", type=int, default=500)
    parser.add_argument("--batch", type=int, default=64)
    given = parser.parse_args()

    scene = rp.Scene.load(given.model, normalize="sphere") if given.model else toy()
    renderer = rp.Renderer()
    device = "cuda" if torch.cuda.is_available() else "cpu"
    output: Any = "cuda" if device == "cuda" else "numpy"

    def make_batch(rng: np.random.Generator, count: int) -> tuple[torch.Tensor, torch.Tensor]:
        directions = random_directions(rng, count)
        frames = renderer.render(
            scene,
            [rp.Camera.look_at(3 * direction, (0, 0, 0)) for direction in directions],
            size=(SIDE, SIDE),
            spp=4,
            bounces=3,
            env="studio",
            env_rotation=rng.uniform(0, 360),  # so that the light gives nothing away
            transparent=True,
            seed=rng.integers(2**31),
            output=output,
        )
        light = torch.from_dlpack(frames.color)[..., :3].permute(0, 3, 1, 2)
        return light.clamp(0, 1) ** (1 / 2.2), torch.from_numpy(directions).to(device)

    torch.manual_seed(0)
    network = make_network().to(device)
    unseen_pictures, unseen_directions = make_batch(np.random.default_rng(1), 512)

    def degrees_of_error() -> float:
        network.eval()
        with torch.no_grad():
            cosines = torch.cosine_similarity(network(unseen_pictures), unseen_directions)
        network.train()
        return float(cosines.clamp(-1, 1).acos().rad2deg().mean())

    print(
        f"Before training, the mean error on 512 unseen poses is {degrees_of_error():.1f} degrees"
    )
    optimiser = torch.optim.Adam(network.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=given.steps)
    rng = np.random.default_rng(2)
    began = time.perf_counter()
    for _ in range(given.steps):
        pictures, directions = make_batch(rng, given.batch)
        optimiser.zero_grad()
        nn.functional.mse_loss(network(pictures), directions).backward()
        optimiser.step()
        schedule.step()
    print(
        f"After {given.steps * given.batch} pictures in {time.perf_counter() - began:.1f} s, "
        f"the mean error on 512 unseen poses is {degrees_of_error():.1f} degrees"
    )


if __name__ == "__main__":
    main()
