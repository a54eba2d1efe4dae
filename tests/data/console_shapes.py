"""One known run, printed in the shapes that training programs use."""

TRAIN = [0.9125, 0.6125, 0.4375, 0.3125, 0.2375]
VAL = [0.8125, 0.5625, 0.5125, 0.5375, 0.6875]
BAR = "100%|██████████| 4/4 [00:02<00:00,  9.10it/s"
STAMP = "2025-03-01 12:00:01,123"
YOLO = "      Epoch    GPU_mem   box_loss   cls_loss  Instances       Size"
SCORES = "     Class     Images  Instances      Box(P          R      mAP50  mAP50-95)"


def printed(each, before="", after=""):
    """`each` is one epoch: <e> is its number, <t> the training value and <v> the held-out one."""
    epochs = (
        each.replace("<e>", str(e)).replace("<t>", str(t)).replace("<v>", str(v)) + "\n"
        for e, (t, v) in enumerate(zip(TRAIN, VAL, strict=True), 1)
    )
    return before + "".join(epochs) + after


def shape(each, names, before="", after="", counter="epoch", framework=None):
    """The text; its counter, training and held-out names; and the framework that it shows."""
    return printed(each, before, after), (counter, *names.split(", ")), framework


SHAPES = {
    "dashes": shape("Epoch <e>/5 - loss: <t> - val_loss: <v>", "loss, val_loss"),
    "equals": shape("epoch=<e> train/loss=<t> val/loss=<v> lr=1e-3", "train/loss, val/loss"),
    "spaces": shape(
        "step <e>: train loss <t>, val loss <v>", "train loss, val loss", counter="step"
    ),
    "only spaces": shape("epoch <e> loss <t> val_loss <v>", "loss, val_loss"),
    "no spaces": shape("Epoch<e>,loss:<t>,val_loss:<v>", "loss, val_loss"),
    "bars": shape(
        "Epoch [<e>/5] | Train Loss: <t> | Acc: 95.0% | Val Loss: <v> | Acc: 91.2% | 3.2s",
        "Train Loss, Val Loss",
    ),
    "bare counter": shape("[<e>/5] loss <t> val_loss <v>", "loss, val_loss"),
    "bare with a colon": shape("<e>: loss <t> val_loss <v>", "loss, val_loss", counter="step"),
    "dash after the counter": shape("Epoch - <e>, loss - <t>, val_loss - <v>", "loss, val_loss"),
    "leading number": shape("<e> loss <t> val_loss <v>", "loss, val_loss", counter="step"),
    "counter afterwards": shape("loss <t>\nval_loss <v>\nEpoch <e> done in 3s", "loss, val_loss"),
    "epochs so far": shape(
        "Training loss after <e> epochs is <t>\nValidation loss after <e> epochs is <v>",
        "Training loss, Validation loss",
    ),
    "announced": shape(
        "Epoch <e>\nTraining...\nloss: <t>\nValidating...\nloss: <v>", "loss, Validation loss"
    ),
    "side as the counter": shape(
        "Train: <e> [  0/39 (  0%)]  Loss: 2.3 (<t>)\nTest: [  0/7]  Loss: 2.3 (2.3)\n"
        "Test: [  7/7]  Loss: 2.3 (<v>)",
        "Loss, Test Loss",
    ),
    "summary under batches": shape(
        "Epoch: [<e>]  loss: <t>\nTest:  [ 0/10]  loss: 2.3 (2.3)\n* loss <v>", "loss, Test loss"
    ),
    "counter last": shape("loss: <t>  val_loss: <v>  (epoch <e>)", "loss, val_loss"),
    "counter inside": shape(
        "Training loss after epoch <e>: <t>\nValidation loss after epoch <e>: <v>",
        "Training loss, Validation loss",
    ),
    "sentence": shape(
        "In epoch <e>, the train loss is <t> and the dev loss is <v>.", "train loss, dev loss"
    ),
    "sides only": shape("Epoch <e>  train: <t>  val: <v>", "train, val"),
    "sides first": shape(
        "Epoch <e> | train: loss=<t> acc=0.9 | val: loss=<v> acc=0.8", "train loss, val loss"
    ),
    "sides in brackets": shape(
        "[train] epoch <e> loss: <t>\n[valid] epoch <e> loss: <v>", "train loss, valid loss"
    ),
    "sides last": shape("Epoch <e> loss (train): <t>, loss (val): <v>", "loss (train), loss (val)"),
    "measure first": shape("Epoch <e> | Loss: train <t>, val <v>", "train Loss, val Loss"),
    "arrows": shape("Epochs: <e> | train loss - <t>, val loss -> <v>", "train loss, val loss"),
    "bare counter above": shape("[<e>/5]\nloss <t>\nval_loss <v>", "loss, val_loss"),
    "list": shape(
        "Epoch <e>\nloss: <t>\nValidation:\nacc: 0.9\nloss: <v>", "loss, Validation loss"
    ),
    "phase in the counter": shape(
        "Epoch(train) [<e>][50/50]  eta: 0:01:00  loss: <t>\nEpoch(val) [<e>][10/10]  loss: <v>",
        "train loss, val loss",
    ),
    "pair": shape("Epoch: 00<e>/005 | Train/Val Loss: <t>/<v>", "Train Loss, Val Loss"),
    "tensors": shape(
        "Epoch <e> loss: tensor(<t>, device='cuda:0', grad_fn=<NllLossBackward0>) "
        "val_loss: tensor([<v>], device='cuda:0')",
        "loss, val_loss",
    ),
    "numpy": shape(
        "{'epoch': <e>, 'loss': np.float64(<t>), 'val_loss': np.float32(<v>)}", "loss, val_loss"
    ),
    "json among text": shape(
        '{"step": <e>, "loss": <t>, "val_loss": <v>}\nsaved', "loss, val_loss", counter="step"
    ),
    "logger": shape(
        f"{STAMP} - train - INFO - Epoch <e> train_loss: <t>\n{STAMP} [4711] INFO val_loss: <v>",
        "train_loss, val_loss",
    ),
    "a run called final": shape("[final_run] Epoch <e> loss <t> val_loss <v>", "loss, val_loss"),
    "colours": shape(
        "\x1b[1;32mEpoch <e>\x1b[0m loss: \x1b[36m<t>\x1b[0m val_loss: \x1b[31m<v>\x1b[0m\r",
        "loss, val_loss",
    ),
    "srun": shape(
        "1: Epoch <e>\n0: Epoch <e>\n0: loss <t> val_loss <v>\n1: loss 7.0 val_loss 7.0625",
        "loss, val_loss",
    ),
    "torchrun": shape(
        "[rank1]: Epoch <e> loss 7.0\n[rank0]: Epoch <e> loss <t> val_loss <v>", "loss, val_loss"
    ),
    "ranks with no prefix": shape(
        "Epoch <e>\nEpoch <e>\nloss <t>\nloss <t>\nval_loss <v>\nval_loss <v>", "loss, val_loss"
    ),
    "settings and a closing test": shape(
        "Epoch <e>: loss=<t>, val_loss=<v>, best_val_loss=0.1 (epoch 1)",
        "loss, val_loss",
        "eval_interval = 250\nepochs: 5\nmax_iter = 9\nval_split: 0.2\nstep: 0.1\ntest_size=0.1\n",
        "Best epoch: 3, val_loss=0.1\nLoaded checkpoint of epoch 3 (val_loss 0.1)\n"
        "val_loss: 0.1\nValidation accuracy: 0.9\nTest loss: 0.3\n",
    ),
    "checkpoints": shape(
        "Epoch: <e> \tTraining Loss: <t> \tValidation Loss: <v>\n"
        "Validation loss decreased (inf --> 0.1).  Saving out/epoch=1-val_loss=0.1.ckpt",
        "Training Loss, Validation Loss",
    ),
    "phases": shape(
        "Epoch <e>/24\n----------\ntrain Loss: <t> Acc: 0.7\nval Loss: <v> Acc: 0.9\n",
        "train Loss, val Loss",
        after="Training complete in 1m 4s\nBest val Acc: 0.947712\n",
    ),
    "full stops": shape(
        "Epoch: 0<e> | Time: 0m 11s\n\tTrain Loss: <t> | Train PPL:   2.4\n\t Val. Loss: <v>",
        "Train Loss, Val. Loss",
    ),
    "test set": shape(
        "Train Epoch: <e> [0/60000 (0%)]\tLoss: 2.3\nTrain Epoch: <e> [640/60000 (1%)]\tLoss: <t>\n"
        "\nTest set: Average loss: <v>, Accuracy: 9833/10000 (98%)\n",
        "Train Loss, Test loss",
    ),
    "heading": shape(
        "Epoch <e>\n-----\nloss: 2.3  [   64/60000]\nloss: <t>  [ 6464/60000]\n"
        "Test Error: \n Accuracy: 45.0%, Avg loss: <v> \n",
        "loss, Test loss",
        after="Done!\n",
    ),
    "batches": shape(
        "Epoch [<e>/5], Step [100/600], Loss: 2.3\nEpoch [<e>/5], Step [600/600], Loss: <t>\n"
        "Epoch [<e>/5], Val Loss: <v>",
        "Loss, Val Loss",
    ),
    "steps before their epoch": shape(
        "step <e>00 loss 2.3\nstep <e>50 loss <t>\nEpoch <e> val_loss <v>", "loss, val_loss"
    ),
    "end of epoch": shape(
        "| epoch   <e> |   200/ 2928 batches | lr 4.75 | ms/batch 16.56 | loss  <t>\n"
        "| end of epoch   <e> | time: 46.02s | valid loss  <v> | valid ppl     1.5",
        "loss, valid loss",
        after="| End of training | test loss  5.1 | test ppl   170.2\n",
    ),
    "meters": shape(
        "Epoch: [<e>][ 90/100]\tTime 0.3 (0.4)\tLoss 2.3 (<t>)\n"
        "Test: [ 0/20]\tLoss 2.3 (2.3)\nTest: [10/20]\tLoss 2.3 (<v>)",
        "Loss, Test Loss",
    ),
    "batches of a check": shape(
        "Epoch <e> loss <t>\nVal step 1/2 loss 2.3\nVal step 2/2 loss <v>", "loss, Val loss"
    ),
    "two bars": shape(
        f"\rEpoch <e>: {BAR}, loss=2.3]\rEpoch <e>: {BAR}, loss=<t>]\n"
        f"\rValidating: {BAR}, loss=2.3]\rValidating: {BAR}, loss=<v>]",
        "loss, Validation loss",
    ),
    "behind a bar": shape(f"\r{BAR}]Epoch <e> loss <t> val_loss <v>", "loss, val_loss"),
    "one bar": shape(
        "\r 40%|████      | <e>/5 [00:02<00:03,  1.1s/it, loss=<t>, val_loss=<v>]",
        "loss, val_loss",
        counter="step",
    ),
    "keras": shape(
        "Epoch <e>/5\n\r1/5 ━━━━ 0s 5ms/step - loss: 2.3\nEpoch <e>: val_loss improved from 0.2 to "
        "0.1, saving model to m.keras\n\b\b\b\b\r5/5 ━━━━ 0s 9ms/step - loss: <t> - val_loss: <v>",
        "loss, val_loss",
        after="Restoring model weights from the end of the best epoch: 3.\n"
        "7/7 - 0s - 2ms/step - loss: 0.1\n",
        framework="keras",
    ),
    "old keras": shape(
        "Epoch <e>/5\nEpoch 00000: early stopping\n31s - loss: <t> - val_loss: <v>",
        "loss, val_loss",
        framework="keras",
    ),
    "transformers": shape(
        f"\r{BAR}]{{'loss': '<t>', 'learning_rate': 5e-05, 'epoch': '<e>'}}\n"
        "\x1b[A{'eval_loss': <v>, 'eval_runtime': 0.5, 'epoch': <e>.0}",
        "loss, eval_loss",
        after="{'train_runtime': 9.5, 'train_loss': 0.5, 'epoch': 5.0}\n"
        "{'eval_loss': 0.1, 'epoch': 5.0}\n  epoch     =   4.99\n  eval_loss =    0.1\n",
        framework="transformers",
    ),
    "xgboost": shape(
        "[<e>]\tvalidation_0-error@0.7:<t>\tvalidation_1-error@0.7:<v>",
        "validation_0-error@0.7, validation_1-error@0.7",
        counter="step",
        framework="xgboost",
    ),
    "lightgbm": shape(
        "[LightGBM] [Warning] No further splits with positive gain, best gain: -inf\n"
        "[<e>]\ttraining's l2: <t>\tvalid_1's l2: <v> + 0.01",
        "training's l2, valid_1's l2",
        after="Early stopping, best iteration is:\n[3]\ttraining's l2: 0.4\tvalid_1's l2: 0.5\n",
        counter="step",
        framework="lightgbm",
    ),
    "catboost": shape(
        "<e>:\tlearn: <t>\ttest: <v>\tbest: 0.1 (0)\ttotal: 52.1ms\tremaining: 1m 4s",
        "learn, test",
        after="\nbestTest = 0.1\nbestIteration = 3\n",
        counter="step",
        framework="catboost",
    ),
    "scikit-learn": shape(
        "Iteration <e>, loss = <t>\nValidation score: <v>",
        "loss, Validation score",
        after="Validation score did not improve more than tol=0.000100 for 10 epochs. Stopping.\n",
        counter="step",
    ),
    "skorch": shape(
        "      <e>        \x1b[36m<t>\x1b[0m        <v>        0.0232",
        "train_loss, valid_loss",
        "  epoch    train_loss    valid_loss    cp     dur\n-------  ------------  ------------\n",
    ),
    "fastai": shape(
        "<e>         <t>    <v>    00:03     ",
        "train_loss, valid_loss",
        "Job 7 started\nepoch     train_loss  valid_loss  time    \n",
    ),
    "notebook": shape(
        "<e>\t<t>\t<v>\tNo log",
        "Training Loss, Validation Loss",
        " [39/39 01:31, Epoch 5/5]\nStep\tTraining Loss\tValidation Loss\tF1\n",
        counter="step",
    ),
    "ruled table": shape(
        f"{STAMP} INFO    <e>    |   <t>   |  <v>  |  228.17\nEarlyStopping counter: 1 out of 3",
        "Train Loss, Val Loss",
        f"{STAMP} INFO  Epoch  |  Train Loss  |  Val Loss  |  Elapsed\n",
    ),
    "ultralytics": shape(
        f"\n{YOLO}\n\r   <e>/5   1.21G   2.3   3.3   39   640:  50%|█ | 1/2 [00:00<00:00, 2.0it/s]"
        f"\r   <e>/5   1.21G   <t>   3.3   39   640: {BAR}]\n{SCORES}: 100% ━━━━ 2/2 1.0it/s 1.9s\n"
        "       all          9         41     0.0118      0.525      0.164     <v>",
        "box_loss, metrics/mAP50-95(B)",
        after=f"5 epochs completed in 0.1 hours.\n{SCORES}\n  all  9  41  0.1  0.1  0.1  0.1\n",
        framework="ultralytics",
    ),
}
