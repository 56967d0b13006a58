phys: [ann, mallory]
bio: [ann]
