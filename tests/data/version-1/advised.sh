#!/bin/bash
#SBATCH --job-name=timing --time=13:00:00 --ntasks=4
export CUDA_VISIBLE_DEVICES=0
matlab -batch run >/tmp/out
